#pragma once

#include "core/async/Task.h"
#include "core/protocol/Input.h"

namespace baton::page {

/// Where an operator's keys and pointer go. There is one for each tab.
class InputSink {
public:
    virtual ~InputSink() = default;

    /// Input reaches the page in the order of these calls. Throws if the page is so far behind that more
    /// input would only pile up. The release of a key or button always goes through.
    virtual void apply(const protocol::Input& input) = 0;
    /// Ends when the page has handled all input so far.
    virtual Task<> drained() = 0;
};

} // namespace baton::page
