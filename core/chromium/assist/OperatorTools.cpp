#include "core/chromium/assist/OperatorTools.h"

#include "core/chromium/browser/Browser.h"
#include "core/json/Json.h"
#include "core/protocol/Codec.h"

namespace baton::assist {
namespace {

// A frame that hangs, or shows a dialog, must not keep the operator from the others.
constexpr Duration startTimeout = 1s;

Task<bool> anyFrameSaysYes(Task<QList<QJsonValue>> asking) {
    const QList<QJsonValue> answers = co_await asking;
    co_return answers.contains(true);
}

/// A frame that does not answer has not said no.
Task<bool> notEveryFrameSaysNo(Task<QList<QJsonValue>> asking) {
    const QList<QJsonValue> answers = co_await asking;
    co_return answers.isEmpty() || answers.count(false) != answers.size();
}

} // namespace

OperatorTools::OperatorTools(chromium::Browser& browser, chromium::Tab& tab,
                             const std::vector<Locator>& recordValues)
    : tab_(tab), targets_(browser.targets()), script_(tab, {"locators", "css", "engines", "selectors"},
                                                      {"pickers", "secrets", "pointer", "clipboard",
                                                       "uploads", "keys", "passwords", "recorder", "unsent"},
                                                      {{"recordValues", toJson(recordValues)}}),
      recorder_(tab, script_), pickers_(tab, script_), uploads_(tab, script_), httpAuth_(tab),
      keys_(tab, script_), questions_(browser, tab, script_) {
    connect(&script_, &PageScript::received, this, &OperatorTools::handleMessage);
    connect(&recorder_, &Recorder::stepped, this, &OperatorTools::stepped);
    connect(&uploads_, &Uploads::failed, this, [this](const Message& why) { emit hinted({.news = why}); });
    connect(&tab, &chromium::Tab::heard, this,
            [this](const cdp::Session& /*session*/, const cdp::Message& event) { followDownloads(event); });
    tasks_.start(ignoringFailure(holdInputUntilReady()));
}

/// A click that came before the scripts would go unrecorded, or open a picker that nobody sees.
Task<> OperatorTools::holdInputUntilReady() {
    const Task<> started = waitAtMost(startTimeout, ready());
    const Lease turn = co_await tab_.input().turn();
    co_await started;
}

OperatorTools::~OperatorTools() {
    tab_.input().setTouch(false);
}

Task<QString> OperatorTools::edit(protocol::Edit edit) {
    const cdp::Session page = tab_.session();
    const Lease turn = co_await tab_.input().turn();
    const auto answers = co_await script_.callEverywhere("edit", protocol::codec::write(edit).toObject());
    const auto focused = std::ranges::find_if(answers, &QJsonValue::isObject);
    // If no frame answers, pasted text still goes wherever keys would.
    const bool inserts = focused == answers.end() ? edit.action == protocol::EditAction::Paste
                                                  : (*focused)[u"insert"].toBool();
    if (inserts)
        co_await page.call("Input.insertText", json::object("text", edit.text)).settled();
    co_return focused == answers.end() ? QString() : (*focused)[u"copied"].toString();
}

Task<bool> OperatorTools::showsSecret() const {
    return notEveryFrameSaysNo(script_.callEverywhere("showsSecret"));
}

Task<bool> OperatorTools::hasUnsentText() const {
    return anyFrameSaysYes(script_.callEverywhere("hasUnsentText"));
}

void OperatorTools::handleMessage(const chromium::Frame& frame, const QString& topic,
                                  const QJsonObject& body) {
    if (topic == u"cursor")
        emit hinted({.cursor = body[u"cursor"].toString()});
    else if (topic == u"caret")
        tasks_.start(ignoringFailure(moveCaret(frame, body)));
    else if (topic == u"document")
        tab_.input().setTouch(body[u"touch"].toBool());
}

Task<> OperatorTools::moveCaret(chromium::Frame frame, QJsonObject body) {
    protocol::Box box;
    protocol::codec::read(body.value(u"area"), box, "area");
    box = co_await placeInPage(&tab_, frame, box);
    emit hinted({.caret = box});
}

void OperatorTools::followDownloads(const cdp::Message& event) {
    if (!event.method().startsWith(u"Page.download"))
        return;
    const QJsonObject params = event.params();
    const QString id = params[u"guid"].toString();
    if (event.method() == u"Page.downloadWillBegin") {
        downloads_.insert(id, params[u"suggestedFilename"].toString());
        emit hinted({.news = Message("Downloading “%1”…").arg(downloads_[id])});
    } else if (params[u"state"] != "inProgress" && downloads_.contains(id)) {
        const QString name = downloads_.take(id);
        const QString path = targets_.downloadPath(tab_.contextId(), id, name);
        const Message place = path.isEmpty()
                                  ? Message("the download folder that its agent or profile has set")
                                  : Message::verbatim(path);
        emit hinted(
            {.news = params[u"state"] == "completed"
                         ? Message("“%1” was downloaded on the browser's machine, to %2.").arg(name, place)
                         : Message("The download of “%1” failed, or the agent allows none.").arg(name)});
    }
}

} // namespace baton::assist
