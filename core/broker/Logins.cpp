#include "core/broker/Logins.h"

#include "core/base/Log.h"
#include "core/broker/Permissions.h"

namespace baton::broker {

using history::Deed;

Logins::Logins(history::Database& database, history::Audit& audit, const QString& folder,
               vault::KeySource& keys, Clock clock)
    : vault_(folder, keys), uses_(database), audit_(audit), clock_(std::move(clock)) {}

bool Logins::holdsAnything(const QString& name) const {
    return std::ranges::any_of(vault_.list(), [&](const vault::Summary& each) {
        return each.name == name && !each.sites.isEmpty();
    });
}

std::vector<Login> Logins::list(const Principal& who) const {
    std::vector<Login> visible;
    for (const vault::Summary& summary : vault_.list())
        if (permits(who, Action::SeeLogin, Resource::login(summary.name)))
            visible.push_back({summary, uses_.lastUse(summary.name)});
    return visible;
}

Login Logins::describe(const Principal& who, const QString& name) const {
    for (const Login& login : list(who))
        if (login.summary.name == name)
            return login;
    throw Error(ErrorCode::NotFound, "The login has just been removed.");
}

Task<vault::Saved> Logins::read(Principal who, QString name) {
    require(who, Action::ReadLogin, Resource::login(name));
    vault::Saved saved = co_await vault_.load(name);
    audit_.note(who.name, Deed::Exported, "login", name);
    co_return saved;
}

Task<vault::Saved> Logins::use(Principal who, QString name) {
    require(who, Action::UseLogin, Resource::login(name));
    vault::Saved saved = co_await vault_.load(name);
    // An agent's use is its everyday work, and shows as the last use.
    if (who.role != Role::Agent)
        audit_.note(who.name, Deed::Opened, "login", name);
    // The time of a login's last use is not worth failing a call for.
    log::orWarn([&] { uses_.note(name, clock_()); });
    announce(who.name, "used", name);
    co_return saved;
}

Task<> Logins::write(Principal who, QString name, vault::StorageState state) {
    require(who, Action::WriteLogin, Resource::login(name));
    return keep(name, std::move(state), who.name, true);
}

Task<> Logins::keep(QString name, vault::StorageState state, QString by, bool mayReplace) {
    co_await vault_.save(name, state, by, clock_(), mayReplace);
    announce(by, "saved", name);
    audit_.note(by, Deed::Changed, "login", name);
}

Task<> Logins::refreshCookies(QString name, std::vector<vault::Cookie> cookies, TimePoint savedAt) {
    co_await vault_.refreshCookies(name, cookies, savedAt);
    emit changed();
}

Task<> Logins::rename(Principal who, QString name, QString newName) {
    require(who, Action::ManageLogins);
    co_await vault_.rename(name, newName);
    log::orWarn([&] {
        if (const auto used = uses_.lastUse(name))
            uses_.note(newName, *used);
        uses_.forget(name);
    });
    announce(who.name, "renamed", name + " to " + newName);
    audit_.note(who.name, Deed::Changed, "login", name);
}

Task<> Logins::goBack(Principal who, QString name) {
    require(who, Action::ManageLogins);
    co_await vault_.goBack(name);
    announce(who.name, "went back to the previous version of", name);
    audit_.note(who.name, Deed::Changed, "login", name);
}

Task<> Logins::remove(Principal who, QString name) {
    require(who, Action::ManageLogins);
    co_await vault_.remove(name);
    log::orWarn([&] { uses_.forget(name); });
    announce(who.name, "deleted", name);
    audit_.note(who.name, Deed::Deleted, "login", name);
}

void Logins::announce(const QString& who, const QString& deed, const QString& name) {
    log::info(QString("%1 %2 the login %3").arg(who, deed, name));
    emit changed();
}

} // namespace baton::broker
