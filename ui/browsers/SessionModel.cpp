#include "ui/browsers/SessionModel.h"

#include "ui/live/TabStrip.h"
#include "ui/widgets/RowList.h"

namespace baton::ui {

SessionModel::SessionModel(const client::BrokerMirror& mirror) : mirror_(mirror) {
    connect(&mirror, &client::BrokerMirror::replaced, this, &SessionModel::rebuild);
    connect(&mirror, &client::BrokerMirror::sessionChanged, this, &SessionModel::update);
    rebuild();
}

int SessionModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(keys_.size());
}

QVariant SessionModel::data(const QModelIndex& index, int role) const {
    const auto* session = role == RowList::headingRole ? nullptr : mirror_.session(keys_.value(index.row()));
    if (!session)
        return {};
    const int pages = static_cast<int>(session->pages.size());
    return RowList::dataFor(
        {.title = pages == 0 ? tr("No page") : labelOf(session->pages.front()),
         .subtitle = session->agent + " · " +
                     (session->kind == SessionKind::Started ? tr("started") : tr("attached")),
         .badge = pages > 1 ? tr("%n pages", nullptr, pages) : QString()},
        session->key, role);
}

void SessionModel::rebuild() {
    beginResetModel();
    keys_ = mirror_.sessions().keys();
    std::ranges::sort(keys_, {}, [this](const QString& key) { return mirror_.session(key)->createdAt; });
    endResetModel();
}

void SessionModel::update(const protocol::SessionView& session) {
    const QModelIndex known = indexOf(session.key);
    if (known.isValid() && session.closed) {
        beginRemoveRows({}, known.row(), known.row());
        keys_.removeAt(known.row());
        endRemoveRows();
    } else if (known.isValid()) {
        emit dataChanged(known, known);
    } else if (!session.closed) {
        beginInsertRows({}, rowCount(), rowCount());
        keys_.append(session.key);
        endInsertRows();
    }
}

} // namespace baton::ui
