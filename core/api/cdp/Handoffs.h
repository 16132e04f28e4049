#pragma once

#include "core/api/common/ApiRouter.h"
#include "core/chromium/gateway/Relay.h"
#include "core/json/Fields.h"

namespace baton::api {

/// Translates one client's `Cloudflare.*` commands into takeovers.
class Handoffs : public QObject {
public:
    Handoffs(Call call, SessionRecord session, gateway::Relay& relay);

    /// Tells the client if this ends a handoff that it asked for.
    void follow(const Takeover& takeover);
    /// Ends when the client has been told of all its handoffs' ends, or after a moment.
    Task<> settle();

private:
    /// A CDP session that has asked for a handoff, and waits for the event of its end.
    struct Subscription {
        QString takeoverId;
        QByteArray sessionId;
        QString targetId;
        Lease keptOpen;
    };

    Task<> answer(gateway::Command command);
    Task<QJsonObject> perform(gateway::Command command);
    Task<QJsonObject> handoff(QByteArray sessionId, QString targetId, Fields params);
    Task<QJsonObject> complete(QString targetId, Fields params);
    Task<QJsonObject> liveView(QString targetId, Fields params);
    QJsonObject state(const QString& targetId) const;
    /// The open takeover of a page's context, or with no page the session's. Null if there is none.
    const Takeover* openAt(const QString& targetId) const;
    chromium::Browser::Ptr browser() const;

    Call call_;
    SessionRecord session_;
    gateway::Relay& relay_;
    std::vector<Subscription> subscriptions_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::api
