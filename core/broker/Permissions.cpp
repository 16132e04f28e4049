#include "core/broker/Permissions.h"

#include "core/errors/Error.h"
#include "core/errors/Language.h"
#include "core/net/Urls.h"

namespace baton::broker {
namespace {

const char* describe(Action action) {
    switch (action) {
    case Action::OpenSession: return phrase("start or attach a browser");
    case Action::UseSession: return phrase("use this session");
    case Action::SeeTakeover: return phrase("see this takeover");
    case Action::UseRecording: return phrase("read or erase the recording of another's takeover");
    case Action::EndTakeover:
        return phrase("end a takeover that a person started, or that another operator holds");
    case Action::Operate: return phrase("use a console");
    case Action::SeeAllHistory: return phrase("see all history");
    case Action::ManageTokens: return phrase("manage tokens");
    case Action::Supervise: return phrase("do what is a supervisor's to do");
    case Action::Configure: return phrase("see or change the broker's settings");
    case Action::Inspect: return phrase("open the inspector without the grant \"inspect\"");
    case Action::UseLogin:
        return phrase("open this saved login: an agent's token must name it, and a person's needs the grant "
                      "\"open_logins\"");
    case Action::SeeLogin:
    case Action::ReadLogin: return phrase("read this saved login");
    case Action::WriteLogin: return phrase("save a login under this name");
    case Action::ManageLogins: return phrase("rename, revert or delete saved logins");
    }
    Q_UNREACHABLE();
}

} // namespace

bool permits(const Principal& who, Action action, const Resource& resource) {
    if (who.role == Role::Admin && action != Action::Inspect && action != Action::UseLogin)
        return true;
    const TakeoverState& state = resource.state;
    const bool isAgent = who.role == Role::Agent;
    const bool isNamed = isAgent && globMatches(resource.loginName, who.states);
    const bool owns = resource.owner == who.id;
    const bool operated = state.operatorName == who.name.toStdString();

    switch (action) {
    case Action::OpenSession: return isAgent || who.has(Grant::OpenLogins);
    case Action::UseSession: return owns;
    case Action::SeeTakeover:
        return isAgent ? owns : who.role == Role::Supervisor || isOpen(state.status) || operated;
    case Action::UseRecording: return isAgent ? owns : who.role == Role::Supervisor || operated;
    case Action::EndTakeover:
        return isAgent ? owns && !state.startedByPerson : state.status != Status::Active || operated;
    case Action::Operate: return !isAgent;
    case Action::SeeAllHistory:
    case Action::Supervise: return who.role == Role::Supervisor;
    case Action::ManageTokens:
    case Action::Configure: return false;
    case Action::Inspect: return !isAgent && who.has(Grant::Inspect);
    case Action::UseLogin: return isAgent ? isNamed : who.has(Grant::OpenLogins);
    case Action::SeeLogin: return !isAgent || isNamed;
    case Action::ReadLogin: return isNamed;
    case Action::WriteLogin: return isNamed || who.role == Role::Supervisor;
    case Action::ManageLogins: return who.role == Role::Supervisor;
    }
    return false;
}

void require(const Principal& who, Action action, const Resource& resource) {
    if (!permits(who, action, resource))
        throw Error(ErrorCode::Forbidden, QString("The token \"%1\" has the role %2, and may not %3.")
                                              .arg(who.name, nameOf(who.role), describe(action)));
}

} // namespace baton::broker
