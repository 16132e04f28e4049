#include "core/chromium/gateway/Redaction.h"

#include "core/json/Json.h"

#include <QRegularExpression>

namespace baton::gateway {
namespace {

constexpr auto withheld = "(withheld while a person is in control)";

/// This is an allowlist, because a site can put a credential under any name.
bool isPublicHeader(const QString& name) {
    static const QRegularExpression known(
        QRegularExpression::anchoredPattern(
            ":.*|accept(-.*)?|access-control-.*|cache-control|connection|content-(type|encoding|language|"
            "disposition|security-policy)|cross-origin-.*|date|expires|host|keep-alive|last-modified|"
            "location|"
            "origin|pragma|priority|range|referer|sec-(ch|fetch)-.*|server|transfer-encoding|upgrade(-.*)?|"
            "user-agent|vary"),
        QRegularExpression::CaseInsensitiveOption);
    return known.match(name).hasMatch();
}

QJsonValue publicHeaders(const QJsonValue& headers) {
    QJsonArray list;
    for (const auto& header : headers.toArray())
        if (isPublicHeader(header[u"name"].toString()))
            list.append(header);
    QJsonObject map = headers.toObject();
    for (const QString& name : map.keys())
        if (!isPublicHeader(name))
            map.remove(name);
    return headers.isArray() ? QJsonValue(list) : map;
}

QJsonObject redactedTraffic(QJsonObject part) {
    for (const auto* body :
         {u"postData", u"postDataEntries", u"hasPostData", u"headersText", u"requestHeadersText"})
        part.remove(body);
    for (auto field = part.begin(); field != part.end(); ++field) {
        const QString name = field.key();
        if (name == u"headers" || name.endsWith(u"Headers"))
            *field = publicHeaders(*field);
        else if (name.endsWith(u"Cookies"))
            *field = QJsonArray();
        else if (name == u"payloadData" || name == u"data")
            *field = "";
        else if (field->isObject())
            *field = redactedTraffic(field->toObject());
    }
    return part;
}

QJsonObject redactedLog(QJsonObject part) {
    const QJsonObject standIn = json::object("type", "string", "value", withheld);
    for (auto field = part.begin(); field != part.end(); ++field) {
        const QString name = field.key();
        if (name == u"text" || name == u"context")
            *field = withheld;
        else if (name == u"args")
            *field = QJsonArray{standIn};
        else if (name == u"exception" || name == u"data")
            *field = standIn;
        else if (field->isObject())
            *field = redactedLog(field->toObject());
    }
    return part;
}

bool isTraffic(QByteArrayView method) {
    return method.startsWith("Network.") || method.startsWith("Fetch.");
}

/// This is an allowlist, because each new browser version adds events.
const QHash<QByteArray, Treatment>& treatments() {
    static const auto table = [] {
        QHash<QByteArray, Treatment> all;
        const auto add = [&](Treatment treatment, const QByteArray& domain,
                             std::initializer_list<const char*> events) {
            for (const char* event : events)
                all.insert(domain + '.' + event, treatment);
        };
        add(Treatment::Show, "Browser", {"downloadWillBegin", "downloadProgress"});
        add(Treatment::Show, "CSS",
            {"fontsUpdated", "mediaQueryResultChanged", "styleSheetAdded", "styleSheetChanged",
             "styleSheetRemoved"});
        add(Treatment::Show, "Debugger",
            {"breakpointResolved", "resumed", "scriptFailedToParse", "scriptParsed"});
        add(Treatment::Show, "Emulation", {"virtualTimeBudgetExpired"});
        add(Treatment::Show, "Inspector",
            {"detached", "targetCrashed", "targetReloadedAfterCrash", "workerScriptLoaded"});
        add(Treatment::Show, "Page",
            {"documentOpened",
             "domContentEventFired",
             "downloadProgress",
             "downloadWillBegin",
             "frameAttached",
             "frameClearedScheduledNavigation",
             "frameDetached",
             "frameNavigated",
             "frameRequestedNavigation",
             "frameResized",
             "frameScheduledNavigation",
             "frameStartedLoading",
             "frameStartedNavigating",
             "frameStoppedLoading",
             "frameSubtreeWillBeDetached",
             "interstitialHidden",
             "interstitialShown",
             "lifecycleEvent",
             "loadEventFired",
             "navigatedWithinDocument",
             "screencastVisibilityChanged",
             "windowOpen"});
        add(Treatment::Show, "Runtime",
            {"exceptionRevoked", "executionContextCreated", "executionContextDestroyed",
             "executionContextsCleared"});
        add(Treatment::Show, "Security", {"certificateError"});
        add(Treatment::Show, "ServiceWorker", {"workerRegistrationUpdated", "workerVersionUpdated"});
        add(Treatment::Show, "Target",
            {"attachedToTarget", "detachedFromTarget", "targetCrashed", "targetCreated", "targetDestroyed",
             "targetInfoChanged"});
        add(Treatment::Show, "Tracing", {"bufferUsage", "dataCollected", "tracingComplete"});
        add(Treatment::Redact, "Console", {"messageAdded"});
        add(Treatment::Redact, "Debugger", {"paused"});
        add(Treatment::Redact, "Fetch", {"authRequired", "requestPaused"});
        add(Treatment::Redact, "Log", {"entryAdded"});
        add(Treatment::Redact, "Network",
            {"dataReceived", "eventSourceMessageReceived", "loadingFailed", "loadingFinished",
             "requestIntercepted", "requestServedFromCache", "requestWillBeSent",
             "requestWillBeSentExtraInfo", "resourceChangedPriority", "responseReceived",
             "responseReceivedEarlyHints", "responseReceivedExtraInfo", "webSocketClosed", "webSocketCreated",
             "webSocketFrameError", "webSocketFrameReceived", "webSocketFrameSent",
             "webSocketHandshakeResponseReceived", "webSocketWillSendHandshakeRequest"});
        add(Treatment::Redact, "Runtime", {"consoleAPICalled", "exceptionThrown"});
        add(Treatment::Defer, "Runtime", {"bindingCalled"});
        return all;
    }();
    return table;
}

} // namespace

Treatment treatmentOf(QByteArrayView method) {
    return treatments().value(QByteArray::fromRawData(method.data(), method.size()), Treatment::Drop);
}

QJsonObject redacted(QByteArrayView method, QJsonObject params) {
    return isTraffic(method) ? redactedTraffic(std::move(params)) : redactedLog(std::move(params));
}

QJsonArray privateHeaders(const QJsonValue& headers) {
    QJsonArray all = headers.toArray();
    const QJsonObject map = headers.toObject();
    for (auto header = map.begin(); header != map.end(); ++header)
        all.append(json::object("name", header.key(), "value", header.value()));
    QJsonArray hidden;
    for (const auto& header : std::as_const(all))
        if (!isPublicHeader(header[u"name"].toString()))
            hidden.append(header);
    return hidden;
}

} // namespace baton::gateway
