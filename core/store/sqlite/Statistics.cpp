#include "core/store/sqlite/Statistics.h"

#include <QDateTime>

#include <numeric>

namespace baton::store {
namespace {

constexpr std::size_t mostRanked = 100;
constexpr int mostNamed = 1000;

Ranking ranked(QHash<QString, int> counts) {

    Ranking all(counts.keyValueBegin(), counts.keyValueEnd());
    const auto end = all.begin() + std::min(all.size(), mostRanked);
    std::partial_sort(all.begin(), end, all.end(), [](const auto& a, const auto& b) {
        return std::tie(b.second, a.first) < std::tie(a.second, b.first);
    });
    all.erase(end, all.end());
    return all;
}

QStringList listed(QSet<QString> names) {
    names.remove(QString());
    QStringList all = names.values();
    all.sort(Qt::CaseInsensitive);
    return all.mid(0, mostNamed);
}

/// A status as its place in the enum, because text is slow to read.
QString statusNumber() {
    QString sql = "CASE status";
    for (int number = 0; const char* name : namesOf(Status{}))
        sql += QString(" WHEN '%1' THEN %2").arg(name).arg(number++);
    return sql + " END";
}

std::optional<double> average(const std::vector<Duration>& times) {
    if (times.empty())
        return std::nullopt;
    return inSeconds(std::reduce(times.begin(), times.end())) / times.size();
}

std::optional<double> median(std::vector<Duration> times) {
    if (times.empty())
        return std::nullopt;
    const auto upper = times.begin() + times.size() / 2;
    std::ranges::nth_element(times, upper);
    const Duration lower = times.size() % 2 == 0 ? *std::max_element(times.begin(), upper) : *upper;
    return inSeconds(lower + *upper) / 2;
}

} // namespace

Statistics statisticsOf(Database& database, const TakeoverFilter& filter, const QTimeZone& zone) {
    enum Column { CreatedAt, TakenAt, EndedAt, StatusNumber, Reason };
    const Conditions where = conditionsOf(filter);
    Rows rows = database.run("SELECT created_at, taken_at, ended_at, " + statusNumber() +
                                 ", reason FROM takeovers WHERE " + where.sql + " ORDER BY created_at",
                             where.values);
    Statistics figures;
    std::vector<Duration> waits;
    std::vector<Duration> resolutions;
    QHash<QString, int> reasons;

    StatusCounts* day = nullptr;
    // Asking a time zone is slow, so it is done once a day.
    for (qint64 nextDay = 0; rows.next();) {
        const qint64 created = rows.at(CreatedAt).toLongLong();
        if (!day || created >= nextDay) {
            const QDate date = QDateTime::fromMSecsSinceEpoch(created, zone).date();
            day = &figures.days[date];
            nextDay = date.addDays(1).startOfDay(zone).toMSecsSinceEpoch();
        }
        const int status = rows.at(StatusNumber).toInt();
        for (StatusCounts* tally : {&figures.all, day})
            ++tally->counts.at(status);
        if (const QVariant taken = rows.at(TakenAt); !taken.isNull()) {
            // One that a person started is taken as it is made, and has waited for nobody.
            if (taken.toLongLong() != created)
                waits.emplace_back(taken.toLongLong() - created);
            if (const QVariant ended = rows.at(EndedAt); !ended.isNull())
                resolutions.emplace_back(ended.toLongLong() - taken.toLongLong());
        }
        ++reasons[rows.at(Reason).toString()];
    }
    figures.averageWait = average(waits);
    figures.medianWait = median(std::move(waits));
    figures.averageResolution = average(resolutions);
    figures.reasons = ranked(std::move(reasons));
    // A search that has found nothing need not be made again.
    if (figures.all.total() == 0)
        return figures;

    QSet<QString> agents;
    QSet<QString> operators;
    for (Rows pairs =
             database.run("SELECT DISTINCT agent, operator FROM takeovers WHERE " + where.sql, where.values);
         pairs.next();) {
        agents << pairs.at(0).toString();
        operators << pairs.at(1).toString();
    }
    figures.agents = listed(std::move(agents));
    figures.operators = listed(std::move(operators));
    return figures;
}

} // namespace baton::store
