#include "core/mcp/Agent.h"

#include "core/json/Json.h"
#include "core/types/Limits.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace baton::mcp {
namespace {

// The broker closes the browser of a killed process after this long. A live process keeps its browser open.
constexpr Duration idleTime = 2min;
constexpr Duration keepAliveInterval = 30s;
constexpr Duration startTime = 2min;

QString featherPath(const QString& session) {
    return "/v1/sessions/" + session;
}

} // namespace

Duration Call::timeout(Duration usual, Duration most) const {
    const Duration asked(qRound64(arguments().number("timeout_ms", 0, most.count()).value_or(0)));
    return asked == 0ms ? usual : asked;
}

QJsonObject Call::target() const {
    static const QRegularExpression ref(R"(^obs_[0-9a-f]+\.e\d+$)");
    const QString selector = arguments().requiredText("selector", limits::reason).trimmed();
    return selector.contains(ref) ? json::object("by", "ref", "ref", selector)
                                  : json::object("by", "css", "selector", selector);
}

Agent::Agent(client::Locator locate, std::function<Task<>()> prepare, QString label)
    : locate_(std::move(locate)), prepare_(std::move(prepare)), label_(std::move(label)) {
    keepAlive_.setInterval(keepAliveInterval);
    QObject::connect(&keepAlive_, &QTimer::timeout, [this] {
        // Any call resets the idle timeout. If this one fails, the next tool call finds out why.
        tasks_.start(page(), [](const Error& /*error*/) {});
    });
}

Task<QString> Agent::session(std::optional<bool> headless) {
    const Deferred<QString> session = session_.value_or(Deferred<QString>());
    if (!std::exchange(session_, session))
        tasks_.start(start(session, headless, true));
    co_return co_await session;
}

Task<> Agent::start(Deferred<QString> session, std::optional<bool> headless, bool mayRetry) {
    try {
        co_await prepare_();
        label_ = co_await client::labelOf(&api_, label_);
        QJsonObject order = json::object("idle_timeout", inSeconds(idleTime));
        if (headless)
            order.insert("headless", *headless);
        const QJsonObject opened = co_await api_.call("POST", client::sessionsPath(label_), order, startTime);
        keepAlive_.start();
        session.resolve(opened[u"id"].toString());
    } catch (const Error& error) {
        // The broker of another agent may have stopped at this very moment.
        if (error.code() == ErrorCode::BrokerUnreachable && mayRetry) {
            tasks_.start(start(session, headless, false));
        } else {
            forget();
            session.reject(error);
        }
    }
}

Task<QString> Agent::path() {
    const QString id = co_await session();
    co_return client::sessionsPath(label_) + '/' + id;
}

Task<QJsonObject> Agent::onPage(std::shared_ptr<client::Api> api, QString route, QJsonObject body) {
    const QString id = co_await session();
    if (!followedPageId_.isEmpty())
        body.insert("pageId", (co_await page()).value(u"pageId"));
    const Duration patience = Duration(body.value(u"timeoutMs").toInteger()) + client::Api::patience;
    const QJsonObject answer = co_await api->call("POST", featherPath(id) + '/' + route, body, patience);
    followedPageId_ = answer[u"data"][u"newPageId"].toString(followedPageId_);
    co_return answer[u"data"].toObject();
}

Task<QJsonObject> Agent::page() {
    const QString id = co_await session();
    const QJsonObject record = co_await api_.call("GET", featherPath(id));
    const QJsonArray pages = record[u"data"][u"pages"].toArray();
    for (const QJsonValue each : pages)
        if (each[u"pageId"] == followedPageId_)
            co_return each.toObject();
    followedPageId_.clear();
    co_return pages.at(0).toObject();
}

Task<QJsonObject> Agent::lastTakeover() {
    if (!hasBrowser())
        co_return QJsonObject();
    const QString id = co_await session();
    const QJsonObject found = co_await api_.call("GET", "/api/takeovers?limit=1&session=" + id);
    co_return found[u"takeovers"][0].toObject();
}

Task<bool> Agent::forgetLostBrowser() {
    try {
        if (hasBrowser())
            co_await page();
    } catch (const Error& error) {
        if (error.code() == ErrorCode::SessionNotFound || error.code() == ErrorCode::BrokerUnreachable) {
            forget();
            co_return true;
        }
    }
    co_return false;
}

Task<> Agent::quit() {
    co_await forgetLostBrowser();
    if (!hasBrowser())
        co_return;
    const QString session = co_await path();
    co_await api_.call("DELETE", session);
    forget();
}

Task<> Agent::leave() {
    const QJsonObject last = co_await lastTakeover();
    if (last[u"status"] != "active")
        co_await quit();
}

void Agent::forget() {
    session_.reset();
    handoffCall.reset();
    followedPageId_.clear();
    keepAlive_.stop();
}

} // namespace baton::mcp
