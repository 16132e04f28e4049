#pragma once

#include <QObject>
#include <QPointer>

#include <memory>

namespace baton {

/// Deletes a QObject from the event loop, so that its owner may drop it from inside one of its own
/// signals. The object emits no more signals from that moment.
struct DeleteLater {
    void operator()(QObject* object) const {
        object->blockSignals(true);
        object->deleteLater();
    }
};

template <class T>
using LaterPtr = std::unique_ptr<T, DeleteLater>;

template <class T, class... Arguments>
LaterPtr<T> makeLater(Arguments&&... arguments) {
    return LaterPtr<T>(new T(std::forward<Arguments>(arguments)...));
}

/// Keeps something in use for as long as any copy lives.
using Lease = std::shared_ptr<void>;

/// A lease that calls `release` when its last copy is destroyed, unless `owner` is gone by then.
template <class Release>
Lease makeLease(QObject* owner, Release release) {
    return {owner, [alive = QPointer(owner), release](void* /*owner*/) {
                if (alive)
                    release();
            }};
}

} // namespace baton
