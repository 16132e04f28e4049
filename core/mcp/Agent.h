#pragma once

#include "core/json/Fields.h"
#include "core/client/Api.h"

namespace baton::mcp {

/// One call of a tool, as its host made it.
struct Call {
    QString tool;
    QJsonObject given;
    /// For this call alone. It is aborted when the host gives up.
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

/// A call that has asked for a person, kept so that the same call again can rejoin it.
struct Errand {
    Call call;
    Deferred<QString> takeoverId;
    /// For a login, which never learns its id while it waits: the session's last takeover before its own.
    QString precedingId;
    bool answered = false;

    /// A host may give up just as the answer is on its way.
    bool isOutstanding() const { return !answered || call.api->isAborted(); }
};

/// One agent's browser at a broker, and the request that it has made there.
class Agent : public std::enable_shared_from_this<Agent> {
public:
    /// `prepare` is awaited before each start of a browser. An empty label is the token's name.
    Agent(client::Locator locate, std::function<Task<>()> prepare, QString label);

    std::shared_ptr<client::Api> newApi() const { return std::make_shared<client::Api>(locate_); }
    /// For what must not be cut short when a host gives up.
    client::Api& api() { return api_; }

    bool hasBrowser() const { return session_.has_value(); }
    /// The session's id. It starts a browser if there is none.
    Task<QString> session(bool headless = true);
    /// The session's path in the takeover API.
    Task<QString> path();
    /// Posts to one of Feather's page routes, and gives its `data`.
    Task<QJsonObject> onPage(std::shared_ptr<client::Api> api, QString route, QJsonObject body);
    /// Feather's record of the page that the tools act on.
    Task<QJsonObject> page();
    /// Empty if the session has had none.
    Task<QJsonObject> lastTakeover();

    /// Forgets the browser if it has gone, and says so.
    Task<bool> lostBrowser();
    Task<> quit();
    /// Quits, unless a person has the page.
    Task<> leave();

    std::shared_ptr<Errand> errand;

private:
    Task<> start(Deferred<QString> session, bool headless, bool mayRetry);
    void forget();

    client::Locator locate_;
    client::Api api_{locate_};
    std::function<Task<>()> prepare_;
    QString label_;
    std::optional<Deferred<QString>> session_;
    /// A tab that a click has opened. Without one, the tools act on the first.
    QString followed_;
    QTimer keepAlive_;
};

} // namespace baton::mcp
