#pragma once

#include "core/browser/Browser.h"
#include "core/vault/StorageState.h"

/// Moves a login out of a browser context, and into one. The tab names the context.
namespace baton::browser {

/// Covers the origins seen since the browser was attached, the open frames, and the cookies' domains.
Task<vault::StorageState> captureState(Browser::Ptr browser, Tab* tab);

Task<std::vector<vault::Cookie>> captureCookies(Browser::Ptr browser, Tab* tab);

struct Restored {
    int cookies = 0;
    int localStorage = 0;
    int sessionStorage = 0;
    int databases = 0;
    std::vector<vault::Skipped> skipped;
};

/// Adds to what the context has, with no request to any site. sessionStorage goes to this tab alone,
/// before the first script of its next visit to that origin.
Task<Restored> restoreState(Browser::Ptr browser, QPointer<Tab> tab, vault::StorageState state);

} // namespace baton::browser
