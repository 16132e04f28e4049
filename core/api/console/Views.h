#pragma once

#include "core/broker/Session.h"
#include "core/protocol/Events.h"
#include "core/takeover/Takeover.h"

/// Turns the broker's records into what a console is sent.
namespace baton::api {

inline protocol::TakeoverView viewOf(const Takeover& takeover, bool mine) {
    const TakeoverState& state = takeover.state;
    const auto& challenge = takeover.request.challenge;
    return {.id = takeover.id,
            .session = takeover.sessionKey,
            .agent = takeover.agent,
            .reason = takeover.request.reason,
            .instructions = takeover.request.instructions,
            .page = takeover.frontId.isEmpty() ? takeover.targetId : takeover.frontId,
            .lostPage = takeover.lostFront,
            .site = takeover.site,
            .urgency = takeover.request.urgency,
            .status = state.status,
            .resumedBy = state.resumedBy,
            .operatorName = QString::fromStdString(state.operatorName),
            .mine = mine,
            .startedByPerson = state.startedByPerson,
            .paused = takeover.paused,
            .createdAt = state.createdAt,
            .expiresAt = state.expiresAt,
            .resumeOn = takeover.request.resumeOn ? takeover.request.resumeOn->describe() : Message(),
            .saveAs = takeover.saveAs,
            .saveError = takeover.saveError,
            .waiting = takeover.waiting,
            .messages = takeover.messages,
            .challenge = challenge ? std::optional(challenge->type) : std::nullopt,
            .codeOrigin = challenge ? challenge->origin : QString(),
            .notifiesAdmin = takeover.request.notifiesAdmin(),
            .note = takeover.note,
            .putBackBy = takeover.putBackBy,
            .sites = std::vector(takeover.sites.cbegin(), takeover.sites.cend()),
            .leftOut = std::vector(takeover.leftOut.cbegin(), takeover.leftOut.cend()),
            .notSignedIn = takeover.notSignedIn};
}

inline protocol::SessionView viewOf(const broker::Session& session) {
    const SessionRecord& record = session.record();
    return {.key = record.key,
            .id = record.id,
            .agent = record.agent,
            .kind = record.kind,
            .createdAt = record.createdAt,
            .pages = session.pages()};
}

} // namespace baton::api
