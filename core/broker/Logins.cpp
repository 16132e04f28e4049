#include "core/broker/Logins.h"

#include "core/broker/Permissions.h"
#include "core/platform/Log.h"

namespace baton::broker {
namespace {

using store::AuditAction;

Login withLastUse(const vault::Summary& summary, const QHash<QString, TimePoint>& uses) {
    return {summary, uses.contains(summary.name) ? std::optional(uses[summary.name]) : std::nullopt};
}

} // namespace

Logins::Logins(store::Store& store, const QString& folder, vault::KeySource& keys, Clock clock)
    : vault_(folder, keys), store_(store.logins()), audit_(store.audit()), clock_(std::move(clock)) {}

QStringList Logins::sitesOf(const QString& name) const {
    return vault_.summary(name).value_or(vault::Summary()).sites;
}

Task<std::vector<Login>> Logins::list(Principal who) const {
    const QHash<QString, TimePoint> uses = co_await store_.lastUses();
    std::vector<Login> visible;
    for (const vault::Summary& summary : vault_.list())
        if (permits(who, Action::SeeLogin, Resource::login(summary.name)))
            visible.push_back(withLastUse(summary, uses));
    co_return visible;
}

Task<Login> Logins::describe(Principal who, QString name) const {
    const QHash<QString, TimePoint> uses = co_await store_.lastUses();
    const auto summary = vault_.summary(name);
    if (!summary || !permits(who, Action::SeeLogin, Resource::login(name)))
        throw Error(ErrorCode::NotFound, "The login has just been removed.");
    co_return withLastUse(*summary, uses);
}

Task<QByteArray> Logins::exported(Principal who, QString name, vault::Format format) {
    require(who, Action::ReadLogin, Resource::login(name));
    QByteArray text = co_await vault_.exported(name, format);
    co_await audit_.noteLook(who.name, AuditAction::Exported, "login", name);
    co_return text;
}

Task<vault::Saved> Logins::use(Principal who, QString name) {
    require(who, Action::UseLogin, Resource::login(name));
    vault::Saved saved = co_await vault_.load(name);
    // Agents use logins all day, so only a person's use goes into the audit trail.
    if (who.role != Role::Agent)
        co_await audit_.noteLook(who.name, AuditAction::Opened, "login", name);
    // The time of a login's last use is not worth failing a call for.
    tasks_.start(resultOf(store_.noteUse(name, clock_())));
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
    tasks_.start(resultOf(store_.rename(name, newName)));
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
    tasks_.start(resultOf(store_.forgetUse(name)));
    log::info(QString("%1 deleted the login %2").arg(who.name, name));
    emit removed(name);
    emit changed();
    audit_.noteChange(who.name, AuditAction::Deleted, "login", name);
}

void Logins::announce(const QString& who, const QString& action, const QString& name) {
    log::info(QString("%1 %2 the login %3").arg(who, action, name));
    emit changed();
    audit_.noteChange(who, AuditAction::Changed, "login", name);
}

} // namespace baton::broker
