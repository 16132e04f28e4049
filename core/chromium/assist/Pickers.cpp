#include "core/chromium/assist/Pickers.h"

#include "core/json/Json.h"
#include "core/protocol/Codec.h"

namespace baton::assist {

using chromium::Frame;
using protocol::PromptKind;

Pickers::Pickers(chromium::Tab& tab, PageScript& script) : tab_(&tab), script_(script) {
    connect(&script, &PageScript::received, this,
            [this](const Frame& frame, const QString& topic, const QJsonObject& body) {
                if (topic == u"prompt")
                    tasks_.start(ignoringFailure(showPrompt(frame, body)));
                else if (topic == u"escape")
                    tasks_.start(ignoringFailure(pressEscape()));
                else if (topic == u"picker host")
                    tasks_.start(ignoringFailure(enterClosedRoot(frame)));
            });
    connect(&tab, &chromium::Tab::documentGone, this, [this](const QString& frameId) {
        if (frameId == frameId_ || frameId == tab_->id())
            withdraw();
    });
}

Pickers::~Pickers() {
    withdraw();
}

Task<> Pickers::showPrompt(Frame frame, QJsonObject body) {
    protocol::Prompt prompt;
    protocol::codec::read(body, prompt, "prompt");
    withdraw();
    if (prompt.kind == PromptKind::None || coversPage(prompt.kind))
        co_return;

    const int report = reports_;
    frameId_ = frame.id;
    prompt.area = co_await placeInPage(tab_, frame, prompt.area);
    if (tab_ && report == reports_)
        prompt_ = tab_->prompts().raise(
            prompt, [this, frame](const protocol::Answer& answer) { return apply(frame, answer); });
}

Task<> Pickers::apply(Frame frame, protocol::Answer answer) {
    if (!answer.accept)
        co_return;
    const Lease turn = co_await tab_->input().turn();
    const QJsonValue next = co_await script_.call(frame, "choose", protocol::codec::write(answer).toObject());
    if (!tab_)
        co_return;
    // These events bypass the input queue, which holds whatever the operator has typed since.
    const cdp::Session page = tab_->session();
    if (next[u"insert"].isString())
        page.send("Input.insertText", json::object("text", next[u"insert"]));
    if (next[u"press"].toBool())
        for (const char* type : {"rawKeyDown", "keyUp"})
            page.send("Input.dispatchKeyEvent", json::object("type", type, "key", "ArrowDown", "code",
                                                             "ArrowDown", "windowsVirtualKeyCode", 40));
}

/// No script can reach into a closed shadow root, but the browser can hand one over.
Task<> Pickers::enterClosedRoot(Frame frame) {
    const QJsonValue host = co_await script_.describe(frame, "takePickerHost", QJsonObject());
    const QJsonValue root = host[u"shadowRoots"][0];
    if (root[u"shadowRootType"] == "closed")
        co_await script_.call(frame, "enterPickerRoot", QJsonObject(), root[u"backendNodeId"].toInt());
}

void Pickers::withdraw() {
    ++reports_;
    if (tab_)
        tab_->prompts().withdraw(prompt_);
}

/// This is a task, so that the error from a page that takes no input does not escape into a signal handler.
Task<> Pickers::pressEscape() {
    for (const bool down : {true, false})
        tab_->input().apply(protocol::Key{.down = down, .key = "Escape", .code = "Escape", .keyCode = 27});
    co_return;
}

Task<protocol::Box> placeInPage(QPointer<chromium::Tab> tab, Frame frame, protocol::Box box) {
    const auto& picture = tab->pictures().latest();
    const double scale = picture ? picture->cssScale() : 1;
    const QPointF offset = co_await tab->offsetOf(frame);
    co_return protocol::Box{(box.x + offset.x()) * scale, (box.y + offset.y()) * scale, box.width * scale,
                            box.height * scale};
}

} // namespace baton::assist
