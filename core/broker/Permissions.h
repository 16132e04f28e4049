#pragma once

#include "core/takeover/Principal.h"
#include "core/takeover/SessionRecord.h"
#include "core/takeover/Takeover.h"

namespace baton::broker {

enum class Action {
    /// Start or attach a browser.
    OpenSession,
    /// See a session, look at its pages, ask or take over in it, and close it.
    UseSession,
    SeeTakeover,
    /// Read its steps and pictures, or erase them with its chat.
    UseRecording,
    /// Complete or cancel through an API.
    EndTakeover,
    /// Use a console: watch the queue, take, return and cancel.
    Operate,
    SeeAllHistory,
    /// Put back another's takeover, and write guides.
    Supervise,
    ManageTokens,
    Configure,
    Inspect,
    /// See a saved login's name, sites and counts.
    SeeLogin,
    /// Have its values in an answer.
    ReadLogin,
    /// Have them in a browser.
    UseLogin,
    /// Import or replace it.
    WriteLogin,
    /// Rename, revert or delete.
    ManageLogins,
};

/// What an action is done to, as far as permissions care.
struct Resource {
    Resource() = default;
    Resource(const SessionRecord& session) : owner(session.owner) {}
    Resource(const Takeover& takeover) : owner(takeover.owner), state(takeover.state) {}

    static Resource login(const QString& name) {
        Resource resource;
        resource.loginName = name;
        return resource;
    }

    QString owner;
    QString loginName;
    TakeoverState state;
};

/// The one function that decides every permission, for every dialect and for the console.
bool permits(const Principal& who, Action action, const Resource& resource = {});

/// Throws `Forbidden` unless permitted.
void require(const Principal& who, Action action, const Resource& resource = {});

} // namespace baton::broker
