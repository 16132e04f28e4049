#include "core/chromium/assist/PageClipboard.h"

#include "core/json/Json.h"
#include "core/protocol/Codec.h"

namespace baton::assist {
namespace {

/// As long as a browser lets a page act on a click or key.
constexpr Duration gestureTime = 5s;
// These two keep a page from flooding the console.
constexpr int copiesPerGesture = 5;
constexpr qsizetype longestCopy = 1000000;

} // namespace

PageClipboard::PageClipboard(chromium::Tab& tab, PageScript& script, const PdfViewers& viewers,
                             Workbench& workbench)
    : tab_(tab), script_(script), viewers_(viewers), workbench_(workbench) {
    connect(&tab.input(), &chromium::PageInput::gestured, this, [this] {
        gesture_.setRemainingTime(gestureTime);
        copiesLeft_ = copiesPerGesture;
    });
    connect(&script, &PageScript::received, this,
            [this](const chromium::Frame& frame, const QString& topic, const QJsonObject& body) {
                if (topic == u"copied")
                    takeCopy(body);
                else if (topic == u"pasting")
                    pasting_.push_back(frame);
            });
}

Task<QString> PageClipboard::edit(protocol::Edit edit) {
    const cdp::Session page = tab_.session();
    const bool pastes = edit.action == protocol::EditAction::Paste;
    const Lease turn = co_await tab_.input().turn();
    if (!pastes) {
        const std::optional<QString> inPdf = co_await viewers_.edit(edit.action);
        if (inPdf)
            co_return *inPdf;
    }
    pasting_.clear();
    const auto answers = co_await script_.callEverywhere("edit", protocol::codec::write(edit).toObject());
    const auto focused = std::ranges::find_if(answers, &QJsonValue::isObject);
    if (!pastes)
        co_return focused == answers.end() ? QString() : (*focused)[u"copied"].toString();

    const bool isWanted = co_await finishPaste(page, pasting_);
    // If no frame answers, pasted text still goes wherever keys would.
    if (isWanted || focused == answers.end())
        co_await page.call("Input.insertText", json::object("text", edit.text)).settled();
    co_return QString();
}

void PageClipboard::takeCopy(const QJsonObject& body) {
    const protocol::Clip clip{body[u"text"].toString(), body[u"html"].toString()};
    if (gesture_.hasExpired() || copiesLeft_ == 0 || (clip.text.isEmpty() && clip.html.isEmpty()))
        return;
    --copiesLeft_;
    if (clip.text.size() + clip.html.size() > longestCopy)
        emit failed(Message("The page tried to copy more than %1 characters.").arg(longestCopy));
    else
        emit copied(clip);
}

/// Only the browser's own paste command gives a trusted event, and that carries the browser's clipboard. So
/// it is used while that clipboard is empty, and the page's script finds the operator's data in the event.
Task<bool> PageClipboard::finishPaste(cdp::Session page, std::vector<chromium::Frame> frames) {
    bool isWanted = !frames.empty();
    try {
        if (frames.size() == 1) {
            const bool isSafe = co_await workbench_.isClipboardEmpty();
            QJsonValue isArmed;
            if (isSafe)
                isArmed = co_await script_.call(frames.front(), "armPaste");
            if (isArmed.toBool())
                co_await sendPasteCommand(page).settled();
        }
        for (const chromium::Frame& frame : frames) {
            const QJsonValue goesAhead = co_await script_.call(frame, "finishPaste");
            isWanted = isWanted && goesAhead.toBool();
        }
    } catch (const Error&) {
        // The frame has gone, and the text was meant for no other.
        co_return false;
    }
    co_return isWanted;
}

} // namespace baton::assist
