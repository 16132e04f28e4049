#include "core/chromium/drive/Navigation.h"

#include "core/chromium/drive/Frames.h"
#include "core/chromium/tab/IsolatedWorld.h"
#include "core/json/Json.h"

namespace baton::drive {
namespace {

constexpr auto arrivalScript =
    "({ title: document.title, status: performance.getEntriesByType('navigation')[0]?.responseStatus })";

/// Follows the documents of a tab's main frame. A script's redirect makes its document the one that counts.
class LoadProgress : public QObject {
public:
    explicit LoadProgress(chromium::Tab& tab) {
        connect(&tab, &chromium::Tab::heard, this,
                [this, id = tab.id()](const cdp::Session& /*session*/, const cdp::Message& event) {
                    const QJsonObject params = event.params();
                    if (event.method() == u"Page.frameNavigated" && params[u"frame"][u"id"] == id)
                        loader_ = params[u"frame"][u"loaderId"].toString();
                    else if (event.method() == u"Page.lifecycleEvent")
                        seen_ << params[u"loaderId"].toString() + params[u"name"].toString().toLower();
                });
    }

    bool hasReached(Milestone milestone) const {
        return !loader_.isEmpty() &&
               (milestone == Milestone::Commit || seen_.contains(loader_ + nameOf(milestone)));
    }

private:
    QString loader_;
    QSet<QString> seen_;
};

} // namespace

Task<Arrival> navigate(Page page, QString url, Milestone milestone) {
    const Error late(ErrorCode::WaitTimeout, Message("The page did not reach \"%1\" within %2 ms.")
                                                 .arg(nameOf(milestone))
                                                 .arg(page.timeout().count()));
    if (page.tab().state().trouble != protocol::Trouble::Crashed)
        co_await page.tab().unblock();
    const cdp::Session session = page.tab().session();
    const LoadProgress progress(page.tab());

    const cdp::Answer started = session.send("Page.navigate", json::object("url", url));
    const QJsonObject answer = co_await started.rejectAfter(page.timeout(), late);

    // Lifecycle events are enabled only now, because a move to another process would turn them off. Chromium
    // then repeats the events so far.
    session.send("Page.setLifecycleEventsEnabled", json::object("enabled", true));

    // An error status with an empty body is still the site's answer.
    const QString failure = answer[u"errorText"].toString();
    if (!failure.isEmpty() && failure != u"net::ERR_HTTP_RESPONSE_CODE_FAILURE")
        throw Error(ErrorCode::NavigationFailed, Message("The page could not be loaded: %1.").arg(failure),
                    "Check the address, and that the site is up.");
    // A move within the document has no loader.
    while (answer.contains(u"loaderId") && !progress.hasReached(milestone)) {
        page.tab();
        if (page.isOverdue())
            throw Error(late);
        co_await page.nextPoll();
    }
    const QJsonValue seen = co_await orUndefined(chromium::evaluate(session, page.tab().id(), arrivalScript));
    co_return Arrival{page.tab().url(), seen[u"title"].toString(), seen[u"status"].toInt()};
}

} // namespace baton::drive
