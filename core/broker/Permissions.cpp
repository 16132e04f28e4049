#include "core/broker/Permissions.h"

#include "core/errors/Error.h"
#include "core/net/Urls.h"

namespace baton::broker {
namespace {

Message describe(Action action) {
    switch (action) {
    case Action::OpenSession: return Message("start or attach a browser");
    case Action::UseSession: return Message("use this session");
    case Action::SeeTakeover: return Message("see this takeover");
    case Action::UseRecording: return Message("read or erase the recording of another's takeover");
    case Action::EndTakeover:
        return Message("end a takeover that a person started, or that another operator holds");
    case Action::Operate: return Message("use a console");
    case Action::SeeAllHistory: return Message("see all history");
    case Action::ManageTokens: return Message("manage tokens");
    case Action::Supervise: return Message("do what is a supervisor's to do");
    case Action::Configure: return Message("see or change the broker's settings");
    case Action::Inspect: return Message("open the inspector without the grant \"inspect\"");
    case Action::UseLogin:
        return Message("open this saved login: an agent's token must name it, and a person's needs the grant "
                       "\"open_logins\"");
    case Action::SeeLogin:
    case Action::ReadLogin: return Message("read this saved login");
    case Action::WriteLogin: return Message("save a login under this name");
    case Action::ManageLogins: return Message("rename, revert or delete saved logins");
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
        throw Error(ErrorCode::Forbidden, Message("The token \"%1\" has the role %2, and may not %3.")
                                              .arg(who.name, nameOf(who.role), describe(action)));
}

} // namespace baton::broker
