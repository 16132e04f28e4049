#include "core/broker/History.h"

#include "core/broker/Permissions.h"

namespace baton::broker {
namespace {

using store::Database;

constexpr int mostReaders = 3;

store::TakeoverFilter limitedTo(const Principal& who, store::TakeoverFilter filter) {
    if (!permits(who, Action::Operate))
        filter.owner = who.id;
    else if (!permits(who, Action::SeeAllHistory))
        filter.openOrEndedBy = who.name;
    return filter;
}

store::TakeoverPage readPage(const QString& path, const store::TakeoverFilter& filter) {
    Database database(path, Database::Reading());
    return store::TakeoverStore(database).list(filter);
}

store::Statistics readFigures(const QString& path, const store::TakeoverFilter& filter,
                             const QTimeZone& zone) {
    Database database(path, Database::Reading());
    return statisticsOf(database, filter, zone);
}

} // namespace

History::History(Database& database, store::Audit& audit, const Queue& queue, const Settings& settings,
                 Clock clock)
    : path_(database.path()), audit_(audit), queue_(queue), guides_(database),
      retention_(database, audit, settings, std::move(clock)), readers_(mostReaders) {}

Task<store::TakeoverPage> History::list(Principal who, store::TakeoverFilter filter) {
    const auto reading = readers_.run(std::bind_front(readPage, path_, limitedTo(who, filter)));
    store::TakeoverPage page = co_await reading;
    // An open one has parts that are not stored.
    for (Takeover& takeover : page.takeovers)
        if (const Takeover* open = queue_.find(takeover.id); open && open->revision == takeover.revision)
            takeover = *open;
    co_return page;
}

Task<store::Statistics> History::figures(Principal who, store::TakeoverFilter filter, QTimeZone zone) {
    const auto reading = readers_.run(std::bind_front(readFigures, path_, limitedTo(who, filter), zone));
    co_return co_await reading;
}

void History::putGuide(const Principal& who, Guide guide) {
    require(who, Action::Supervise);
    guide.author = who.name;
    guides_.put(guide);
    audit_.note(who.name, store::AuditAction::Changed, "guide", guide.reason);
    emit guidesChanged();
}

void History::removeGuide(const Principal& who, const QString& reason) {
    require(who, Action::Supervise);
    if (!guides_.remove(reason))
        throw Error(ErrorCode::NotFound, "That reason has no guide.");
    audit_.note(who.name, store::AuditAction::Deleted, "guide", reason);
    emit guidesChanged();
}

} // namespace baton::broker
