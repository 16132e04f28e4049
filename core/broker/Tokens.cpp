#include "core/broker/Tokens.h"

#include "core/errors/Error.h"
#include "core/platform/Log.h"
#include "core/broker/Permissions.h"

namespace baton::broker {

Principal Tokens::authenticate(const QString& token) const {
    if (token.isEmpty())
        throw Error(ErrorCode::Unauthorized, "The request has no token.",
                    "Send \"Authorization: Bearer TOKEN\". endpoint.json in Baton's home has one.");
    auto who = store_.findByToken(token);
    if (!who)
        throw Error(ErrorCode::Unauthorized, "The token is unknown or has been revoked.",
                    "Make another with \"batonctl token add\".");
    return withGrants(std::move(*who));
}

Principal Tokens::identify(const QString& id) const {
    for (const Principal& token : store_.all())
        if (token.id == id)
            return withGrants(token);
    throw Error(ErrorCode::Unauthorized, "The token that made this session has been revoked.");
}

QString Tokens::add(const Principal& who, Principal wanted) {
    require(who, Action::ManageTokens);
    const QString name = wanted.name;
    if (wanted.role == Role::Agent && !wanted.grants.isEmpty())
        throw Error::invalid("grants", "are for people's tokens");
    if (name == nameOf(Role::Agent) || name == nameOf(Role::Admin))
        throw Error(ErrorCode::Conflict,
                    QString("The name \"%1\" belongs to a token of endpoint.json.").arg(name),
                    "Choose another name.", {{"field", "name"}});
    wanted.createdAt = clock_();
    const QString token = store_.add(wanted);
    log::info(QString("%1 added the %2 token %3").arg(who.name, nameOf(wanted.role), name));
    audit_.note(who.name, store::AuditAction::Added, "token", name);
    return token;
}

void Tokens::revoke(const Principal& who, const QString& name) {
    require(who, Action::ManageTokens);
    const auto token = store_.findByName(name);
    if (!token)
        throw Error(ErrorCode::NotFound, QString("There is no token named \"%1\".").arg(name));
    std::exception_ptr unstored;
    try {
        store_.revoke(*token);
    } catch (const Error&) {
        unstored = std::current_exception();
    }
    log::info(QString("%1 revoked the token %2").arg(who.name, name));
    emit revoked(token->id);
    audit_.note(who.name, store::AuditAction::Deleted, "token", name);
    if (unstored)
        std::rethrow_exception(unstored);
}

std::vector<Principal> Tokens::list(const Principal& who) const {
    require(who, Action::ManageTokens);
    return store_.all();
}

QString Tokens::keepBuiltIn(Role role, const QString& known) {
    const QString name = nameOf(role);
    if (const auto who = store_.findByToken(known); who && who->name == name)
        return known;
    store_.remove(name);
    return store_.add({.name = name, .role = role, .states = "*", .createdAt = clock_()});
}

Principal Tokens::withGrants(Principal who) const {
    if (!isShared_ && who.role != Role::Agent)
        who.grants << nameOf(Grant::Inspect);
    if (!isShared_ && who.role == Role::Admin)
        who.grants << nameOf(Grant::OpenLogins);
    who.grants.removeDuplicates();
    return who;
}

} // namespace baton::broker
