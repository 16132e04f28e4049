#pragma once

#include "core/async/Deferred.h"
#include "core/takeover/SessionRecord.h"

namespace baton::store {

class Sessions {
public:
    virtual ~Sessions() = default;

    virtual Deferred<> insert(SessionRecord session) = 0;
    virtual Deferred<> close(QString key, TimePoint at) = 0;
    /// The newest closed session with that id. It must be `owner`'s, unless `owner` is empty.
    virtual Deferred<std::optional<SessionRecord>> findClosed(QString id, QString owner) = 0;
    virtual Deferred<std::optional<SessionRecord>> findByLink(QString secret) = 0;
};

} // namespace baton::store
