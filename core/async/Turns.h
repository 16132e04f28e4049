#pragma once

#include "core/async/Deferred.h"
#include "core/async/Ownership.h"

#include <list>
#include <map>

namespace baton {

/// Lets coroutines take turns, like a mutex for each key:
///
///     const Lease turn = co_await turns_.take(id);
///
/// A free turn is given at once. Otherwise turns come in the order of asking, from the event loop.
class Turns : public QObject {
public:
    /// The turn lasts as long as the lease.
    Deferred<Lease> take(const QString& key);

private:
    Lease leaseFor(const QString& key);
    void passOn(const QString& key);

    /// Has a key while somebody has its turn.
    std::map<QString, std::list<Deferred<Lease>>> waiting_;
};

} // namespace baton
