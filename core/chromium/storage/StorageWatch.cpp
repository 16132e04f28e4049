#include "core/chromium/storage/StorageWatch.h"

#include "core/net/Domains.h"
#include "core/net/Urls.h"

#include <QRegularExpression>

namespace baton::chromium {

StorageWatch::StorageWatch(Browser& browser, QString contextId)
    : contextId_(std::move(contextId)), following_(browser.network().follow(contextId_, false)) {
    connect(&browser.network(), &NetworkMonitor::heard, this, &StorageWatch::handleTraffic);
    tasks_.start(ignoringFailure(watchNewTargets(&browser)));
    connect(&browser, &Browser::chromiumTabOpened, this, &StorageWatch::follow);
    for (Tab* tab : browser.chromiumTabs())
        follow(tab);
}

/// A new tab or frame may have changed its storage before Baton began to receive its events.
Task<> StorageWatch::watchNewTargets(QPointer<Browser> browser) {
    co_await browser->network().ready();
    if (!browser)
        co_return;
    connect(&browser->network(), &NetworkMonitor::joined, this, [this](const TrafficSource& source) {
        if (source.contextId == contextId_)
            emit storageChanged();
    });
}

void StorageWatch::follow(Tab* tab) {
    if (tab->contextId() != contextId_)
        return;
    const auto trackDatabases = [session = tab->session()](const QString& origin) {
        if (!origin.isEmpty())
            session.send("Storage.trackIndexedDBForOrigin", {{"origin", origin}});
    };
    trackDatabases(webOriginOf(tab->url()));
    connect(tab, &Tab::visited, this, trackDatabases);
    connect(tab, &Tab::moved, this, &StorageWatch::cookiesChanged);
    connect(tab, &Tab::heard, this, [this](const cdp::Session& /*session*/, const cdp::Message& event) {
        if (event.method() == u"Storage.indexedDBContentUpdated")
            emit storageChanged();
    });
}

void StorageWatch::handleTraffic(const TrafficSource& source, const cdp::Envelope& event) {
    if (source.contextId != contextId_)
        return;
    if (event.method.startsWith("DOMStorage."))
        emit storageChanged();
    else if (event.method == "Network.responseReceivedExtraInfo" &&
             QLatin1String(event.params).contains(QLatin1String("\"set-cookie\""), Qt::CaseInsensitive))
        emit cookiesChanged();
    else if (event.method == "Network.requestWillBeSent" &&
             QLatin1String(event.params).contains(QLatin1String("\"postData\"")))
        checkForPassword(event.readParams().value(u"request"));
}

void StorageWatch::checkForPassword(const QJsonValue& request) {
    // This matches a password field that has a value, in a form, a multipart form or JSON.
    static const QRegularExpression password(
        R"((passw(or)?[dt]|pwd|passphrase)(%5D|\])?(=[^&]|\x22\s*:\s*\x22[^\x22]|\x22\r\n))",
        QRegularExpression::CaseInsensitiveOption);
    // Whoever changes a password is signed in already, and stays the same account.
    static const QRegularExpression change(R"(old[-_]?passw(or)?[dt])",
                                           QRegularExpression::CaseInsensitiveOption);
    const QString body = request[u"postData"].toString();
    if (body.contains(password) && !body.contains(change))
        emit passwordSent(loginSiteOf(request[u"url"].toString()));
}

} // namespace baton::chromium
