#pragma once

#include "core/async/Deferred.h"
#include "core/takeover/Guide.h"

namespace baton::store {

/// Reasons that differ only in case or spacing share a guide.
class Guides {
public:
    virtual ~Guides() = default;

    virtual Deferred<> put(Guide guide) = 0;
    /// False if the reason had no guide.
    virtual Deferred<bool> remove(QString reason) = 0;
    virtual Deferred<std::optional<Guide>> find(QString reason) = 0;
    virtual Deferred<std::vector<Guide>> all() = 0;
};

} // namespace baton::store
