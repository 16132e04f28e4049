#include "core/client/BrokerMirror.h"

namespace baton::client {
namespace {

template <class T>
const T* findIn(const QHash<QString, T>& items, const QString& key) {
    const auto found = items.constFind(key);
    return found == items.cend() ? nullptr : &*found;
}

} // namespace

BrokerMirror::BrokerMirror(BrokerLink& link) : link_(link) {
    connect(&link, &BrokerLink::snapshot, this, &BrokerMirror::replace);
    connect(&link, &BrokerLink::changed, this, &BrokerMirror::apply);
}

const protocol::TakeoverView* BrokerMirror::takeover(const QString& id) const {
    return findIn(takeovers_, id);
}

const protocol::SessionView* BrokerMirror::session(const QString& key) const {
    return findIn(sessions_, key);
}

void BrokerMirror::replace(const protocol::Snapshot& snapshot) {
    takeovers_.clear();
    sessions_.clear();
    heldId_.clear();
    waiting_ = 0;
    for (const auto& takeover : snapshot.takeovers)
        store(takeover);
    for (const auto& session : snapshot.sessions)
        sessions_.insert(session.key, session);
    emit replaced();
}

void BrokerMirror::apply(const protocol::Change& change) {
    if (const auto& session = change.session) {
        if (session->closed)
            sessions_.remove(session->key);
        else
            sessions_.insert(session->key, *session);
        emit sessionChanged(*session);
    }
    if (const auto& takeover = change.takeover) {
        const bool isNew = !takeovers_.contains(takeover->id) && takeover->status == Status::Pending;
        store(*takeover);
        emit takeoverChanged(*takeover);
        if (isNew)
            emit arrived(*takeover);
    }
}

void BrokerMirror::store(const protocol::TakeoverView& takeover) {
    if (const auto* old = this->takeover(takeover.id); old && old->status == Status::Pending)
        --waiting_;
    if (takeover.status == Status::Pending)
        ++waiting_;
    if (takeover.mine)
        heldId_ = takeover.id;
    else if (heldId_ == takeover.id)
        heldId_.clear();
    if (isOpen(takeover.status))
        takeovers_.insert(takeover.id, takeover);
    else
        takeovers_.remove(takeover.id);
}

} // namespace baton::client
