#include "core/chromium/browser/ProxySignIn.h"

#include "core/json/Json.h"

#include <QScopeGuard>

namespace baton::chromium {
namespace {

// This name never resolves, so no site gets the request.
constexpr auto probeHost = "proxy-check.invalid";

/// A client may have given the context another proxy, which must not get this one's password.
bool isFrom(const page::Proxy& proxy, const QJsonValue& challenge) {
    const QUrl origin(challenge[u"origin"].toString());
    const int usualPort = proxy.server.scheme() == u"https" ? 443 : 80;
    return challenge[u"source"] == "Proxy" && origin.host() == proxy.server.host() &&
           origin.port(usualPort) == proxy.server.port(usualPort);
}

} // namespace

Task<> giveProxyPassword(cdp::Session root, TargetRegistry* targets, QJsonObject context, page::Proxy proxy) {
    const QString targetId = co_await targets->createHidden(context);
    const auto closing =
        qScopeGuard([&] { root.send("Target.closeTarget", json::object("targetId", targetId)); });
    const QJsonObject attached =
        co_await root.call("Target.attachToTarget", json::object("targetId", targetId, "flatten", true));
    const cdp::Session page = root.child(attached[u"sessionId"].toString());

    int challenges = 0;
    bool isRefused = false;
    QObject listening;
    page.listen(&listening, [&](const cdp::Message& event) {
        const QJsonObject params = event.params();
        QJsonObject reply = json::object("requestId", params[u"requestId"]);
        if (event.method() == u"Fetch.requestPaused")
            page.send("Fetch.continueRequest", reply);
        if (event.method() != u"Fetch.authRequired")
            return;
        const bool isOwn = isFrom(proxy, params[u"authChallenge"]);
        challenges += isOwn ? 1 : 0;
        // Tinyproxy, for one, answers a wrong password as if it were the site.
        isRefused = isRefused || challenges > 1 ||
                    (challenges > 0 && params[u"authChallenge"][u"source"] == "Server");
        reply.insert("authChallengeResponse", isOwn && challenges == 1
                                                  ? json::object("response", "ProvideCredentials", "username",
                                                                 proxy.user, "password", proxy.password)
                                                  : json::object("response", "CancelAuth"));
        page.send("Fetch.continueWithAuth", reply);
    });
    co_await page.call("Fetch.enable", json::object("handleAuthRequests", true));
    QString failure;
    // A proxy may serve only tunnels, and only a plain request shows how it answers.
    for (const char* scheme : {"https://", "http://"}) {
        const QJsonObject address = json::object("url", scheme + QString(probeHost));
        const QJsonObject visit = co_await page.call("Page.navigate", address);
        failure = visit[u"errorText"].toString();
    }
    if (isRefused)
        throw Error::invalid("proxy", "refuses this user name and password");
    if (challenges == 0 && failure.startsWith(u"net::ERR_PROXY_"))
        throw Error(ErrorCode::BrowserUnreachable, Message("The proxy cannot be reached: %1.").arg(failure),
                    "Check its address.", json::object("field", "proxy"));
}

} // namespace baton::chromium
