#include "core/browser/PageInput.h"

#include "core/base/Json.h"

namespace baton::browser {
namespace {

using protocol::Button;
using protocol::MouseAction;

constexpr Duration stallTime = 4s;
constexpr Duration pressTime = 500ms;
constexpr auto mouseMethod = "Input.dispatchMouseEvent";
// A later move says all that a skipped one did, so moves give way long before anything else.
constexpr int backlogForMoves = 100;
constexpr int longestBacklog = 5000;
constexpr int keypadLocation = 3;

/// A frame reports that it has taken the focus on another channel than its answer to the press. That channel
/// also carries its answers to other commands, so one more of those proves that the report has arrived.
Task<> focusSettled(cdp::Answer press, std::vector<cdp::Session> sessions) {
    co_await press.settled();
    if (sessions.size() == 1)
        co_return;
    std::vector<cdp::Answer> answers;
    answers.reserve(sessions.size());
    for (const cdp::Session& session : sessions)
        answers.push_back(session.send("Page.getFrameTree"));
    for (const cdp::Answer& answer : answers)
        co_await answer.settled();
}

} // namespace

PageInput::PageInput(Sessions sessions, const stream::Screencast& screencast)
    : sessions_(std::move(sessions)), screencast_(screencast) {
    stallTimer_.setSingleShot(true);
    stallTimer_.setInterval(stallTime);
    connect(&stallTimer_, &QTimer::timeout, this, [this] { setStalled(true); });
}

void PageInput::apply(const protocol::Input& input) {
    std::visit([this](const auto& event) { handle(event); }, input);
}

Task<> PageInput::drained() {
    if (const Deferred<> drained = drained_; unanswered_ > 0)
        co_await drained;
}

void PageInput::handle(const protocol::Key& key) {
    if (key.down) {
        checkBacklog();
        held_.press(key);
        sendKey(key);
    } else if (const auto release = held_.release(key)) {
        sendKey(*release);
    }
}

void PageInput::handle(const protocol::Text& text) {
    checkBacklog();
    dispatch("Input.insertText", {{"text", text.text}});
}

void PageInput::handle(const protocol::Mouse& mouse) {
    const bool aimed = aimAt(mouse.at);
    switch (mouse.action) {
    case MouseAction::Move:
        // Chromium takes a move for a drag only if it names the button.
        if (aimed && unanswered_ < backlogForMoves)
            sendMouse("mouseMoved", held_.firstButton(), mouse.modifiers, {});
        break;
    case MouseAction::Press:
        if (!aimed || mouse.button == Button::None)
            break;
        checkBacklog();
        held_.press(mouse.button);
        sendMouse("mousePressed", mouse.button, mouse.modifiers, {{"clickCount", mouse.clicks}});
        break;
    case MouseAction::Release:
        if (held_.release(mouse.button))
            sendMouse("mouseReleased", mouse.button, mouse.modifiers, {{"clickCount", mouse.clicks}});
        break;
    }
}

void PageInput::handle(const protocol::Wheel& wheel) {
    if (!aimAt(wheel.at))
        return;
    checkBacklog();
    sendMouse("mouseWheel", Button::None, wheel.modifiers, {{"deltaX", wheel.dx}, {"deltaY", wheel.dy}});
}

void PageInput::handle(const protocol::ReleaseAll& /*release*/) {
    for (const protocol::Key& key : held_.releaseKeys())
        sendKey(key);
    // Outside the page, so that a button which was only half pressed is not clicked.
    pointer_ = {-1, -1};
    for (Button button = held_.firstButton(); held_.release(button); button = held_.firstButton())
        sendMouse("mouseReleased", button, 0, {{"clickCount", 0}});
}

bool PageInput::aimAt(const protocol::Aim& aim) {
    const auto point = screencast_.latest() ? screencast_.latest()->locate(aim) : std::nullopt;
    pointer_ = point.value_or(pointer_);
    return point.has_value();
}

void PageInput::checkBacklog() const {
    if (unanswered_ >= longestBacklog)
        throw Error(ErrorCode::TooMany, "The page is not taking input.", "Reload it.");
}

void PageInput::sendKey(const protocol::Key& key) {
    const char* down = key.text.isEmpty() ? "rawKeyDown" : "keyDown";
    const bool onKeypad = key.location == keypadLocation;
    dispatch("Input.dispatchKeyEvent",
             json::object("type", key.down ? down : "keyUp", "key", key.key, "code", key.code,
                          "windowsVirtualKeyCode", key.keyCode, "text", key.text, "modifiers", key.modifiers,
                          "autoRepeat", key.repeat, "isKeypad", onKeypad, "location",
                          onKeypad ? 0 : key.location));
}

void PageInput::sendMouse(const char* type, Button button, int modifiers, QJsonObject params) {
    params.insert("type", type);
    params.insert("x", pointer_.x());
    params.insert("y", pointer_.y());
    params.insert("button", nameOf(button));
    params.insert("buttons", held_.buttonMask());
    // What a real mouse reports as `PointerEvent.pressure`. Some sliders check it.
    params.insert("force", held_.buttonMask() != 0 ? 0.5 : 0);
    params.insert("modifiers", modifiers);
    dispatch(mouseMethod, params);
}

void PageInput::dispatch(const QString& method, const QJsonObject& params) {
    if (++unanswered_ == 1)
        stallTimer_.start();
    outbox_.emplace_back(method, params);
    flush();
}

void PageInput::flush() {
    // Chromium looks up a press's frame asynchronously, so a key could overtake it and go to the field
    // that had the focus before.
    while (!outbox_.empty() && (pressesUnderWay_ == 0 || outbox_.front().first == mouseMethod)) {
        const auto [method, params] = outbox_.front();
        outbox_.pop_front();
        const cdp::Answer answer = sessions_().front().send(method, params);
        if (params[u"type"] == "mousePressed")
            holdKeysFor(answer);
        track(answer);
    }
}

Task<> PageInput::holdKeysFor(cdp::Answer press) {
    const QPointer self(this);
    ++pressesUnderWay_;
    co_await waitAtMost(pressTime, focusSettled(press, sessions_()));
    if (self && --pressesUnderWay_ == 0)
        flush();
}

Task<> PageInput::track(cdp::Answer answer) {
    const QPointer self(this);
    // A refusal is dropped unread, because its text could quote the key.
    co_await answer.settled();
    if (!self)
        co_return;
    setStalled(false);
    if (--unanswered_ > 0) {
        stallTimer_.start();
    } else {
        stallTimer_.stop();
        std::exchange(drained_, {}).resolve();
    }
}

void PageInput::setStalled(bool stalled) {
    if (std::exchange(stalled_, stalled) != stalled)
        emit stalledChanged();
}

} // namespace baton::browser
