#pragma once

#include "core/client/Api.h"
#include "core/json/Fields.h"

#include <QTimer>

namespace baton::mcp {

/// One call of a tool, as its host made it.
struct Call {
    QString tool;
    QJsonObject given;
    /// A client for this call alone, which is aborted when the host cancels the call.
    std::shared_ptr<client::Api> api;

    Fields arguments() const { return Fields(given); }
    /// `timeout_ms`, where 0 means `usual`, as it does to W3Pilot.
    Duration timeout(Duration usual, Duration most = 1h) const;
    /// `selector`, as a target of Feather's routes.
    QJsonObject target() const;
};

struct Result {
    QJsonObject content;
    bool isError = false;
    /// A result with a picture has no structured content.
    QByteArray png;
};

/// A call that has asked for a person, kept so that a repeat of the call can rejoin its takeover.
struct HandoffCall {
    Call call;
    Deferred<QString> takeoverId;
    /// The session's last takeover before this one. A login call needs it, since that call does not learn
    /// its own takeover's id while it waits.
    QString precedingId;
    bool answered = false;

    /// A host may give up just as the answer is on its way.
    bool isOutstanding() const { return !answered || call.api->isAborted(); }
};

/// One agent's browser at a broker, and the request that it has made there.
class Agent {
public:
    /// `prepare` is awaited before each start of a browser. An empty label is the token's name.
    Agent(client::Locator locate, std::function<Task<>()> prepare, QString label);

    std::shared_ptr<client::Api> newApi() const { return std::make_shared<client::Api>(locate_); }
    /// A client for calls that must go on when the host cancels.
    client::Api& api() { return api_; }

    bool hasBrowser() const { return session_.has_value(); }
    /// The session's id. It starts a browser if there is none, of the broker's usual kind unless `headless`
    /// is given.
    Task<QString> session(std::optional<bool> headless = {});
    /// The session's path in the takeover API.
    Task<QString> path();
    /// Posts to one of Feather's page routes, and gives its `data`.
    Task<QJsonObject> onPage(std::shared_ptr<client::Api> api, QString route, QJsonObject body);
    /// Feather's record of the page that the tools act on.
    Task<QJsonObject> page();
    /// Empty if the session has had no takeover.
    Task<QJsonObject> lastTakeover();

    /// Forgets the browser if it has gone, and then returns true.
    Task<bool> forgetLostBrowser();
    Task<> quit();
    /// Quits, unless a person has the page.
    Task<> leave();

    std::shared_ptr<HandoffCall> handoffCall;

private:
    Task<> start(Deferred<QString> session, std::optional<bool> headless, bool mayRetry);
    void forget();

    client::Locator locate_;
    client::Api api_{locate_};
    std::function<Task<>()> prepare_;
    QString label_;
    std::optional<Deferred<QString>> session_;
    /// A tab that a click has opened. Without one, the tools act on the first.
    QString followedPageId_;
    QTimer keepAlive_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::mcp
