#include "core/chromium/assist/TabAssist.h"

#include "core/json/Json.h"
#include "core/errors/Language.h"
#include "core/protocol/Codec.h"

namespace baton::assist {
namespace {

// A frame that hangs, or shows a dialog, must not keep the operator from the others.
constexpr Duration startingTime = 1s;

} // namespace

TabAssist::TabAssist(chromium::Tab& tab, const chromium::TargetRegistry& targets, const std::vector<Locator>& recordValues)
    : tab_(tab), targets_(targets), script_(tab, {"locators", "css", "engines", "selectors"},
                                            {"pickers", "secrets", "pointer", "clipboard", "uploads", "keys",
                                             "passwords", "recorder", "unsent"},
                                            {{"recordValues", toJson(recordValues)}}),
      recorder_(tab, script_), pickers_(tab, script_), uploads_(tab, script_), httpAuth_(tab),
      keys_(tab, script_) {
    connect(&script_, &PageScript::said, this, &TabAssist::hear);
    connect(&recorder_, &Recorder::stepped, this, &TabAssist::stepped);
    connect(&uploads_, &Uploads::failed, this, [this](const QString& why) { emit hinted({.news = why}); });
    connect(&tab, &chromium::Tab::heard, this,
            [this](const cdp::Session& /*session*/, const cdp::Message& event) { followDownloads(event); });
    detach(holdInputUntilReady());
}

/// A click that came before the scripts would go unrecorded, or open a picker that nobody sees.
Task<> TabAssist::holdInputUntilReady() {
    const Deferred<> ready = waitAtMost(startingTime, script_.running());
    const Lease turn = co_await tab_.input().turn();
    co_await ready;
}

TabAssist::~TabAssist() {
    tab_.input().setTouch(false);
}

Task<QString> TabAssist::edit(protocol::Edit edit) {
    const QPointer self(this);
    const cdp::Session page = tab_.session();
    const Lease turn = co_await tab_.input().turn();
    if (!self)
        co_return QString();
    const auto answers = co_await script_.callEverywhere("edit", protocol::codec::write(edit).toObject());
    const auto focused = std::ranges::find_if(answers, &QJsonValue::isObject);
    // With no frame to ask, text still goes wherever keys would.
    const bool inserts = focused == answers.end() ? edit.action == protocol::EditAction::Paste
                                                  : (*focused)[u"insert"].toBool();
    if (inserts)
        co_await page.call("Input.insertText", json::object("text", edit.text)).settled();
    co_return focused == answers.end() ? QString() : (*focused)[u"copied"].toString();
}

Task<bool> TabAssist::showsSecret() {
    const auto answers = co_await script_.callEverywhere("showsSecret");
    co_return answers.isEmpty() || answers.count(false) != answers.size();
}

Task<bool> TabAssist::hasUnsentText() {
    const auto answers = co_await script_.callEverywhere("hasUnsentText");
    co_return answers.contains(true);
}

void TabAssist::hear(const chromium::Frame& frame, const QString& topic, const QJsonObject& body) {
    if (topic == u"cursor")
        emit hinted({.cursor = body[u"cursor"].toString()});
    else if (topic == u"caret")
        detach(moveCaret(frame, body));
    else if (topic == u"document")
        tab_.input().setTouch(body[u"touch"].toBool());
}

Task<> TabAssist::moveCaret(chromium::Frame frame, QJsonObject body) {
    const QPointer self(this);
    protocol::Box box;
    protocol::codec::read(body.value(u"area"), box, "area");
    box = co_await placeInPage(&tab_, frame, box);
    if (self)
        emit hinted({.caret = box});
}

void TabAssist::followDownloads(const cdp::Message& event) {
    if (!event.method().startsWith(u"Page.download"))
        return;
    const QJsonObject params = event.params();
    const QString id = params[u"guid"].toString();
    if (event.method() == u"Page.downloadWillBegin") {
        downloads_.insert(id, params[u"suggestedFilename"].toString());
        emit hinted({.news = QString("Downloading “%1”…").arg(downloads_[id])});
    } else if (params[u"state"] != "inProgress" && downloads_.contains(id)) {
        const QString name = downloads_.take(id);
        const QString path = targets_.downloadPath(tab_.contextId(), id, name);
        const QString place =
            path.isEmpty() ? phrase("the download folder that its agent or profile has set") : path;
        emit hinted(
            {.news = params[u"state"] == "completed"
                         ? QString("“%1” was downloaded on the browser's machine, to %2.").arg(name, place)
                         : QString("The download of “%1” failed, or the agent allows none.").arg(name)});
    }
}

} // namespace baton::assist
