#pragma once

#include "core/base/EnumNames.h"
#include "core/base/Time.h"

#include <QString>

namespace baton {

enum class Role { Agent, Operator, Supervisor, Admin };
constexpr auto namesOf(Role /*tag*/) {
    return std::array{"agent", "operator", "supervisor", "admin"};
}

/// Whoever presented a token.
struct Principal {
    QString id;
    QString name;
    Role role = Role::Agent;
    /// A glob over the names of the saved logins that the token may use.
    QString states;
    TimePoint createdAt;
};

} // namespace baton
