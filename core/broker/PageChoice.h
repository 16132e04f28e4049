#pragma once

#include "core/page/Browser.h"

namespace baton::broker {

/// Which page a request is about. With neither part it is the page last in use.
struct PageChoice {
    QString targetId;
    /// A whole URL, or a pattern as `urlMatches` takes it.
    QString pageUrl;
};

/// Never guesses between pages that may belong to different jobs: it throws an error that lists the
/// candidates instead.
Task<page::Tab*> choosePage(page::Browser::Ptr browser, PageChoice choice);

} // namespace baton::broker
