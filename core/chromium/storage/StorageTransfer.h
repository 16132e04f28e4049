#pragma once

#include "core/chromium/storage/Context.h"
#include "core/page/Storage.h"

/// Moves a login out of a browser context, and into one.
namespace baton::chromium {

/// Ends once the context's history includes the tabs and frames that are open now, except those that hang.
Task<> catchUpWithFrames(Context context);

/// Implements `page::Storage::capture`.
Task<vault::StorageState> captureState(Context context, std::optional<QStringList> sites, page::Depth depth,
                                       QPointer<Tab> first);

/// Implements `page::Storage::restore`.
Task<page::Restored> restoreState(Context context, QPointer<Tab> tab, vault::StorageState state);

} // namespace baton::chromium
