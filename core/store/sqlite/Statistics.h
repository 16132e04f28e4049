#pragma once

#include "core/store/sqlite/TakeoverStore.h"

namespace baton::store::sqlite {

/// Reads every takeover that passes the filter, whatever its limit and cursor.
Statistics statisticsOf(Database& database, const TakeoverFilter& filter, const QTimeZone& zone);

} // namespace baton::store::sqlite
