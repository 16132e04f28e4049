#pragma once

#include "core/client/BrokerMirror.h"

#include <QAbstractListModel>

namespace baton::ui {

/// The open sessions, the oldest first.
class SessionModel : public QAbstractListModel {
    Q_OBJECT

public:
    explicit SessionModel(const client::BrokerMirror& mirror);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

    QModelIndex indexOf(const QString& key) const { return index(static_cast<int>(keys_.indexOf(key))); }
    QString first() const { return keys_.value(0); }

private:
    void rebuild();
    void update(const protocol::SessionView& session);

    const client::BrokerMirror& mirror_;
    QStringList keys_;
};

} // namespace baton::ui
