#pragma once

#include "core/chromium/browser/Browser.h"

namespace baton::chromium {

/// Which page a request is about. With neither part it is the page last in use.
struct PageChoice {
    QString targetId;
    /// A whole URL, or a pattern as `urlMatches` takes it.
    QString pageUrl;
};

/// Never guesses between pages that may belong to different jobs: it throws an error that lists the
/// candidates instead.
Task<Tab*> choosePage(Browser::Ptr browser, PageChoice choice);

} // namespace baton::chromium
