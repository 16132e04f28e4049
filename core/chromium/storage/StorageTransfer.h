#pragma once

#include "core/chromium/storage/Context.h"
#include "core/vault/StorageState.h"

/// Moves a login out of a browser context, and into one.
namespace baton::chromium {

enum class Depth {
    Cookies,
    /// Also the storage of the open frames, and of the places that the context has been to. Empty storages
    /// are listed too, and IndexedDB is left out of one where it could be read only in part.
    KnownPlaces,
    /// Also the storage of the cookies' domains. Empty storages are not listed.
    Everything,
};

/// Ends once the context's history has the tabs and frames that are open by now, but for those that hang.
Task<> catchUpWithFrames(Context context);

/// With `sites`, only what belongs to those. If two tabs have sessionStorage for one origin, `first` wins, or
/// else the one last in use.
Task<vault::StorageState> captureState(Context context, std::optional<QStringList> sites, Depth depth,
                                       QPointer<Tab> first = nullptr);

struct Restored {
    int cookies = 0;
    int localStorage = 0;
    int sessionStorage = 0;
    int databases = 0;
    int files = 0;
    std::vector<vault::Skipped> skipped;
};

/// Adds to what the context has, with no request to any site. sessionStorage goes to `tab` alone, before the
/// first script of its next visit to that origin. With no tab, it is skipped.
Task<Restored> restoreState(Context context, QPointer<Tab> tab, vault::StorageState state);

} // namespace baton::chromium
