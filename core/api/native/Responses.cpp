#include "core/api/native/Responses.h"

#include "core/api/common/Links.h"
#include "core/json/Json.h"

namespace baton::api {
namespace {

QJsonValue nextStep(const Takeover& takeover) {
    const Request& request = takeover.request;
    const Status status = takeover.state.status;
    const QString action = status == Status::Completed ? request.onComplete : request.onTimeout;
    if (status == Status::Cancelled || action.isEmpty())
        return {};
    QJsonObject next{{"action", action}};
    if (!request.fallback.isEmpty())
        next.insert("fallback", request.fallback);
    return next;
}

} // namespace

QJsonValue timeOrNull(const std::optional<TimePoint>& time) {
    return time ? json::iso(*time) : QJsonValue();
}

QString statusOf(broker::Broker& broker, const SessionRecord& session) {
    if (!broker.sessions().byKey(session.key))
        return "closed";
    return broker.takeovers().queue().idsInSession(session.key).isEmpty() ? "active" : "awaiting_human";
}

QJsonObject toJson(const Call& call, const SessionRecord& session) {
    return {{"id", session.id},
            {"agent", session.agent},
            {"kind", nameOf(session.kind)},
            {"status", statusOf(call.broker, session)},
            {"created_at", json::iso(session.createdAt)},
            {"live_view_url", call.baseUrl + "/s/" + session.linkSecret},
            {"connect_url", mayConnect(call.broker, call.who, session)
                                ? connectUrl(call.tickets, call.baseUrl, session.key)
                                : QJsonValue()}};
}

QJsonObject toJson(const Call& call, const Takeover& takeover) {
    const TakeoverState& progress = takeover.state;
    QJsonObject answer{{"takeover_id", takeover.id},
                       {"status", nameOf(progress.status)},
                       {"takeover_url", call.baseUrl + "/t/" + takeover.linkSecret},
                       {"agent", takeover.agent},
                       {"session", takeover.sessionId},
                       {"reason", takeover.request.reason},
                       {"instructions", json::orNull(takeover.request.instructions)},
                       {"urgency", nameOf(takeover.request.urgency)},
                       {"site", takeover.site},
                       {"target_id", takeover.targetId},
                       {"created_at", json::iso(progress.createdAt)},
                       {"expires_at", json::iso(progress.expiresAt)},
                       {"taken_at", timeOrNull(progress.takenAt)},
                       {"operator", json::orNull(QString::fromStdString(progress.operatorName))}};
    if (progress.takenAt)
        answer.insert("wait_s", inSeconds(*progress.takenAt - progress.createdAt));
    if (progress.takenAt && progress.endedAt)
        answer.insert("resolution_s", inSeconds(*progress.endedAt - *progress.takenAt));
    if (progress.resumedBy) {
        answer.insert("ended_at", timeOrNull(progress.endedAt));
        answer.insert("resumed_by", nameOf(*progress.resumedBy));
        answer.insert("note", json::orNull(takeover.note));
        answer.insert("final_url", json::orNull(takeover.finalUrl));
        answer.insert("next", nextStep(takeover));
    }
    if (const auto& challenge = takeover.request.challenge)
        answer.insert("challenge",
                      json::object("type", nameOf(challenge->type), "origin", challenge->origin));
    if (!takeover.saveError.isEmpty())
        answer.insert("save_error", takeover.saveError);
    else if (progress.status == Status::Completed && !takeover.saveAs.isEmpty())
        answer.insert("saved_state", takeover.saveAs);
    if (isOpen(progress.status))
        answer.insert("paused", takeover.paused);
    if (takeover.request.isSignIn)
        answer.insert("login", takeover.request.saveState);
    if (takeover.notSignedIn)
        answer.insert("not_signed_in", true);
    if (takeover.request.isSignIn && isOpen(progress.status))
        answer.insert("waiting", takeover.waiting);
    return answer;
}

} // namespace baton::api
