#include "core/chromium/assist/Uploads.h"

#include "core/json/Json.h"
#include "core/platform/Random.h"
#include "core/protocol/Codec.h"
#include "core/types/Limits.h"

#include <QJsonArray>

namespace baton::assist {
namespace {

void intercept(const cdp::Session& session, bool enabled) {
    session.send("Page.setInterceptFileChooserDialog", {{"enabled", enabled}});
}

} // namespace

Uploads::Uploads(chromium::Tab& tab, PageScript& script) : tab_(&tab), script_(script) {
    for (const cdp::Session& session : tab.sessions())
        intercept(session, true);
    connect(&tab, &chromium::Tab::frameAttached, this,
            [](const cdp::Session& session) { intercept(session, true); });
    connect(&tab, &chromium::Tab::heard, this,
            [this](const cdp::Session& session, const cdp::Message& event) {
                if (event.method() == u"Page.fileChooserOpened")
                    tasks_.start(ignoringFailure(
                        showPrompt({session, event.params().value(u"frameId").toString()}, event.params())));
            });
    connect(&tab, &chromium::Tab::documentGone, this, [this](const QString& frameId) {
        if (frame_ && (frameId == frame_->id || frameId == tab_->id()))
            tab_->prompts().withdraw(prompt_);
    });
}

Uploads::~Uploads() {
    if (!tab_)
        return;
    TaskScope::of(*tab_).start(ignoringFailure(tab_->prompts().answer({.prompt = prompt_})));
    for (const cdp::Session& session : tab_->sessions())
        intercept(session, false);
}

Task<> Uploads::add(protocol::FilePiece piece) {
    if (!tab_ || !tab_->prompts().has(piece.prompt) || piece.prompt != prompt_)
        throw Error(ErrorCode::Conflict, "The page no longer asks for a file.");
    const auto bytes =
        QByteArray::fromBase64Encoding(piece.data.toLatin1(), QByteArray::AbortOnBase64DecodingErrors);
    if (!bytes)
        throw Error::invalid("data", "must be base64");
    files_ += piece.first ? 1 : 0;
    bytes_ += bytes.decoded.size();
    if (files_ > limits::uploadFiles || bytes_ > limits::uploadBytes)
        throw Error(ErrorCode::TooLarge, Message("One choice can have at most %1 files and %2 MiB.")
                                             .arg(limits::uploadFiles)
                                             .arg(limits::uploadBytes / limits::mebibyte));
    co_await script_.call(*frame_, "addPiece", protocol::codec::write(piece).toObject());
}

Task<> Uploads::showPrompt(chromium::Frame frame, QJsonObject chooser) {
    const int node = chooser.value(u"backendNodeId").toInt();
    if (node == 0) {
        emit failed("The page asks for direct access to a file or folder, which cannot be given from another "
                    "machine.");
        co_return;
    }
    tab_->prompts().withdraw(prompt_);
    const QJsonValue field = co_await script_.call(frame, "startUpload", QJsonObject(), node);
    if (!tab_)
        co_return;
    frame_ = frame;
    node_ = node;
    files_ = 0;
    bytes_ = 0;
    tab_->prompts().withdraw(prompt_);
    prompt_ = tab_->prompts().raise(
        {.kind = protocol::PromptKind::File,
         .variety = field[u"accept"].toString(),
         .multiple = chooser.value(u"mode") == "selectMultiple"},
        [this](const protocol::Answer& answer) { return answer.accept ? deliver() : finish(false); });
}

/// The browser sends trusted events only for files that it is given by path. So it gets a path that no file
/// can have, and uploads.js puts the operator's files in its place before the page hears of it.
Task<> Uploads::deliver() {
    const chromium::Frame frame = *frame_;
    const QJsonArray placeholder{"/dev/null/" + randomId("upload")};
    const QJsonObject params = json::object("backendNodeId", node_, "files", placeholder);
    const Lease turn = co_await tab_->input().turn();
    const QJsonValue isArmed = co_await script_.call(frame, "armUpload");
    if (isArmed.toBool())
        co_await frame.session.send("DOM.setFileInputFiles", params).settled();
    // The page may have left on hearing of the files.
    co_await ignoringFailure(script_.send(frame, "finishUpload", json::object("accept", true)));
}

/// This is no coroutine of this object, because the answer that the destructor gives must still reach the
/// page.
Task<> Uploads::finish(bool accept) const {
    return script_.send(*frame_, "finishUpload", json::object("accept", accept));
}

} // namespace baton::assist
