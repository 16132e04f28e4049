#pragma once

#include "core/store/sqlite/TakeoverStore.h"

#include <QDate>
#include <QTimeZone>

namespace baton::store {

/// How many takeovers have each status.
struct StatusCounts {
    std::array<int, namesOf(Status{}).size()> counts{};

    int of(Status status) const { return counts.at(static_cast<std::size_t>(status)); }
    int ended() const { return of(Status::Completed) + of(Status::Timeout) + of(Status::Cancelled); }
    int total() const { return ended() + of(Status::Pending) + of(Status::Active); }
};

/// The most frequent first.
using Ranking = std::vector<std::pair<QString, int>>;

struct Statistics {
    StatusCounts all;
    /// By the day of asking. Days with no takeover are left out.
    std::map<QDate, StatusCounts> days;
    /// In seconds, of those that were taken: from asking to taking, and from taking to the end.
    std::optional<double> averageWait;
    std::optional<double> medianWait;
    std::optional<double> averageResolution;
    Ranking reasons;
    /// In the order of the alphabet.
    QStringList agents;
    QStringList operators;
};

/// Reads every takeover that passes the filter, whatever its limit and cursor.
Statistics statisticsOf(Database& database, const TakeoverFilter& filter, const QTimeZone& zone);

} // namespace baton::store
