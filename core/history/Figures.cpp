#include "core/history/Figures.h"

#include <QDateTime>

#include <numeric>

namespace baton::history {
namespace {

constexpr std::size_t mostRanked = 100;

Ranking ranked(QHash<QString, int> counts) {
    counts.remove(QString());
    Ranking all(counts.keyValueBegin(), counts.keyValueEnd());
    const auto end = all.begin() + std::min(all.size(), mostRanked);
    std::partial_sort(all.begin(), end, all.end(), [](const auto& a, const auto& b) {
        return std::tie(b.second, a.first) < std::tie(a.second, b.first);
    });
    all.erase(end, all.end());
    return all;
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

Figures figuresOf(Database& database, const TakeoverFilter& filter, const QTimeZone& zone) {
    enum Column { CreatedAt, TakenAt, EndedAt, StatusName, Reason, Agent, Operator };
    const Conditions where = conditionsOf(filter);
    Rows rows = database.run(
        "SELECT created_at, taken_at, ended_at, status, reason, agent, operator FROM takeovers WHERE " +
            where.sql + " ORDER BY created_at",
        where.values);
    Figures figures;
    std::vector<Duration> waits;
    std::vector<Duration> resolutions;
    QHash<QString, int> reasons;
    QHash<QString, int> agents;
    QHash<QString, int> operators;
    Tally* day = nullptr;
    // Asking a time zone is slow, so it is done once a day.
    for (qint64 nextDay = 0; rows.next();) {
        const qint64 created = rows.at(CreatedAt).toLongLong();
        if (!day || created >= nextDay) {
            const QDate date = QDateTime::fromMSecsSinceEpoch(created, zone).date();
            day = &figures.days[date];
            nextDay = date.addDays(1).startOfDay(zone).toMSecsSinceEpoch();
        }
        const auto status = enumNamed<Status>(rows.at(StatusName).toString().toStdString());
        for (Tally* tally : {&figures.all, day})
            ++tally->counts.at(static_cast<std::size_t>(status.value_or(Status::Cancelled)));
        if (const QVariant taken = rows.at(TakenAt); !taken.isNull()) {
            waits.emplace_back(taken.toLongLong() - created);
            if (const QVariant ended = rows.at(EndedAt); !ended.isNull())
                resolutions.emplace_back(ended.toLongLong() - taken.toLongLong());
        }
        ++reasons[rows.at(Reason).toString()];
        ++agents[rows.at(Agent).toString()];
        ++operators[rows.at(Operator).toString()];
    }
    figures.averageWait = average(waits);
    figures.medianWait = median(std::move(waits));
    figures.averageResolution = average(resolutions);
    figures.reasons = ranked(std::move(reasons));
    figures.agents = ranked(std::move(agents));
    figures.operators = ranked(std::move(operators));
    return figures;
}

} // namespace baton::history
