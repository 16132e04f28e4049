#include "core/chromium/tab/TabDialogs.h"

#include "core/json/Json.h"
#include "core/net/Urls.h"
#include "core/types/EnumNames.h"
#include "core/types/Limits.h"

namespace baton::chromium {
namespace {

using protocol::PromptKind;

constexpr Duration yieldingTime = 1s;

Task<> answerDialog(cdp::Session session, protocol::Answer answer) {
    // The command fails only if somebody else has closed the dialog.
    co_await session
        .send("Page.handleJavaScriptDialog", json::object("accept", answer.accept, "promptText", answer.text))
        .settled();
}

} // namespace

TabDialogs::TabDialogs(cdp::Session session, page::Prompts& prompts)
    : session_(std::move(session)), prompts_(prompts) {}

void TabDialogs::follow(const cdp::Message& event) {
    const QString method = event.method();
    if (method == u"Page.javascriptDialogOpening")
        open(event.params());
    else if (method == u"Page.javascriptDialogClosed" || method == u"Inspector.targetCrashed")
        setOpenKind(std::nullopt);
}

Task<> TabDialogs::unblock() {
    dismiss();
    // One dialog may follow another.
    const QObject dismissing;
    connect(this, &TabDialogs::changed, &dismissing, [this] { dismiss(); });
    try {
        co_await session_.call("Page.getFrameTree", QJsonObject(), yieldingTime);
    } catch (const Error&) {
        session_.send("Runtime.terminateExecution");
    }
}

void TabDialogs::open(const QJsonObject& dialog) {
    const auto kind =
        enumNamed<PromptKind>(dialog[u"type"].toString().toStdString()).value_or(PromptKind::Alert);
    setOpenKind(kind);
    promptNumber_ = prompts_.raise({.kind = kind,
                                    .origin = webOriginOf(dialog[u"url"].toString()),
                                    .message = dialog[u"message"].toString().left(limits::longText),
                                    .value = dialog[u"defaultPrompt"].toString().left(limits::longText)},
                                   std::bind_front(answerDialog, session_));
}

void TabDialogs::setOpenKind(std::optional<PromptKind> kind) {
    openKind_ = kind;
    prompts_.withdraw(promptNumber_);
    emit changed();
}

void TabDialogs::dismiss() {
    if (isOpen())
        session_.send("Page.handleJavaScriptDialog", {{"accept", false}});
}

} // namespace baton::chromium
