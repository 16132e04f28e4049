#pragma once

#include "core/base/Limits.h"
#include "core/takeover/Progress.h"
#include "core/takeover/QueueOrder.h"

#include <QString>

namespace baton {

/// What an agent asks for, in no dialect's words.
struct Request {
    QString reason;
    QString instructions;
    Urgency urgency = Urgency::Normal;
    Duration timeout = 300s;
    bool banner = true;
    /// Steps of the caller's workflow, which Baton only hands back.
    QString onComplete;
    QString onTimeout;
    QString fallback;
};

/// A takeover as it is stored.
struct Takeover {
    QString id;
    /// The unguessable part of `takeover_url`.
    QString linkSecret;
    QString sessionKey;
    QString sessionId;
    QString agent;
    /// The id of the token that owns the session.
    QString owner;
    QString contextId;
    QString targetId;
    QString site;
    Request request;
    Progress progress;
    QString note;
    QString finalUrl;
    /// Counts the stored changes. An update applies only to the revision that it was made from.
    int revision = 0;
};

} // namespace baton
