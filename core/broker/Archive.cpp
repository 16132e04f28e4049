#include "core/broker/Archive.h"

#include "core/broker/Permissions.h"

namespace baton::broker {
namespace {

using history::Database;

constexpr int mostReaders = 3;

history::TakeoverFilter limitedTo(const Principal& who, history::TakeoverFilter filter) {
    if (!permits(who, Action::Operate))
        filter.owner = who.id;
    else if (!permits(who, Action::SeeAllHistory))
        filter.openOrEndedBy = who.name;
    return filter;
}

history::TakeoverPage readPage(const QString& path, const history::TakeoverFilter& filter) {
    Database database(path, Database::Reading());
    return history::TakeoverStore(database).list(filter);
}

history::Figures readFigures(const QString& path, const history::TakeoverFilter& filter,
                             const QTimeZone& zone) {
    Database database(path, Database::Reading());
    return figuresOf(database, filter, zone);
}

} // namespace

Archive::Archive(Database& database, history::Audit& audit, const Queue& queue, const Settings& settings,
                 Clock clock)
    : path_(database.path()), audit_(audit), queue_(queue), guides_(database),
      retention_(database, audit, settings, std::move(clock)), readers_(mostReaders) {}

Task<history::TakeoverPage> Archive::list(Principal who, history::TakeoverFilter filter) {
    const auto reading = readers_.run(std::bind_front(readPage, path_, limitedTo(who, filter)));
    history::TakeoverPage page = co_await reading;
    // An open one has parts that are not stored.
    for (Takeover& takeover : page.takeovers)
        if (const Takeover* open = queue_.find(takeover.id); open && open->revision == takeover.revision)
            takeover = *open;
    co_return page;
}

Task<history::Figures> Archive::figures(Principal who, history::TakeoverFilter filter, QTimeZone zone) {
    const auto reading = readers_.run(std::bind_front(readFigures, path_, limitedTo(who, filter), zone));
    co_return co_await reading;
}

void Archive::putGuide(const Principal& who, Guide guide) {
    require(who, Action::Supervise);
    guide.author = who.name;
    guides_.put(guide);
    audit_.note(who.name, history::Deed::Changed, "guide", guide.reason);
    emit guidesChanged();
}

void Archive::removeGuide(const Principal& who, const QString& reason) {
    require(who, Action::Supervise);
    if (!guides_.remove(reason))
        throw Error(ErrorCode::NotFound, "That reason has no guide.");
    audit_.note(who.name, history::Deed::Deleted, "guide", reason);
    emit guidesChanged();
}

} // namespace baton::broker
