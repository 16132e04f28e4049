#include "core/broker/Logins.h"

#include "core/platform/Log.h"
#include "core/broker/Permissions.h"

namespace baton::broker {

using store::AuditAction;

Logins::Logins(store::Database& database, store::Audit& audit, const QString& folder,
               vault::KeySource& keys, Clock clock)
    : vault_(folder, keys), uses_(database), audit_(audit), clock_(std::move(clock)) {}

QStringList Logins::sitesOf(const QString& name) const {
    return vault_.summary(name).value_or(vault::Summary()).sites;
}

std::vector<Login> Logins::list(const Principal& who) const {
    std::vector<Login> visible;
    for (const vault::Summary& summary : vault_.list())
        if (permits(who, Action::SeeLogin, Resource::login(summary.name)))
            visible.push_back({summary, uses_.lastUse(summary.name)});
    return visible;
}

Login Logins::describe(const Principal& who, const QString& name) const {
    const auto summary = vault_.summary(name);
    if (!summary || !permits(who, Action::SeeLogin, Resource::login(name)))
        throw Error(ErrorCode::NotFound, "The login has just been removed.");
    return {*summary, uses_.lastUse(name)};
}

Task<QByteArray> Logins::exported(Principal who, QString name, vault::Format format) {
    require(who, Action::ReadLogin, Resource::login(name));
    QByteArray text = co_await vault_.exported(name, format);
    audit_.note(who.name, AuditAction::Exported, "login", name);
    co_return text;
}

Task<vault::Saved> Logins::use(Principal who, QString name) {
    require(who, Action::UseLogin, Resource::login(name));
    vault::Saved saved = co_await vault_.load(name);
    // An agent's use is its everyday work, and shows as the last use.
    if (who.role != Role::Agent)
        audit_.note(who.name, AuditAction::Opened, "login", name);
    // The time of a login's last use is not worth failing a call for.
    log::orWarn([&] { uses_.note(name, clock_()); });
    log::info(QString("%1 used the login %2").arg(who.name, name));
    emit changed();
    co_return saved;
}

Task<std::vector<vault::Skipped>> Logins::import(Principal who, QString name, QByteArray text) {
    require(who, Action::WriteLogin, Resource::login(name));
    const vault::SaveOrder order{name, who.name, clock_()};
    auto skipped = co_await vault_.import(order, text);
    announce(who.name, "imported", name);
    co_return skipped;
}

Task<vault::Version> Logins::keep(vault::SaveOrder order, vault::StorageState state, QStringList sites) {
    order.at = clock_();
    vault::Version version = co_await vault_.save(order, std::move(state), sites);
    announce(order.by, "saved", order.name);
    co_return version;
}

Task<std::optional<vault::Version>> Logins::refresh(QString name, QString id,
                                                    std::function<bool(vault::Saved&)> change) {
    auto version = co_await vault_.refresh(name, id, change);
    emit changed();
    co_return version;
}

Task<> Logins::rename(Principal who, QString name, QString newName) {
    require(who, Action::ManageLogins);
    co_await vault_.rename(name, newName);
    log::orWarn([&] {
        if (const auto used = uses_.lastUse(name))
            uses_.note(newName, *used);
        uses_.forget(name);
    });
    emit renamed(name, newName);
    announce(who.name, "renamed", name);
}

Task<> Logins::goBack(Principal who, QString name) {
    require(who, Action::ManageLogins);
    co_await vault_.goBack(name);
    announce(who.name, "went back to the previous version of", name);
}

Task<> Logins::removeSite(Principal who, QString name, QString site) {
    require(who, Action::ManageLogins);
    co_await vault_.removeSite(name, site);
    announce(who.name, "removed a site from", name);
}

Task<> Logins::remove(Principal who, QString name) {
    require(who, Action::ManageLogins);
    co_await vault_.remove(name);
    log::orWarn([&] { uses_.forget(name); });
    log::info(QString("%1 deleted the login %2").arg(who.name, name));
    emit removed(name);
    emit changed();
    audit_.note(who.name, AuditAction::Deleted, "login", name);
}

void Logins::announce(const QString& who, const QString& action, const QString& name) {
    log::info(QString("%1 %2 the login %3").arg(who, action, name));
    emit changed();
    audit_.note(who, AuditAction::Changed, "login", name);
}

} // namespace baton::broker
