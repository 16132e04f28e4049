#include "core/chromium/assist/SecurityKeys.h"

#include "core/json/Json.h"
#include "core/protocol/Codec.h"

#include <QUrl>

namespace baton::assist {
namespace {

using protocol::KeyRequest;

QString originIn(const QJsonValue& tree, const QString& frameId) {
    if (tree[u"frame"][u"id"] == frameId)
        return tree[u"frame"][u"securityOrigin"].toString();
    for (const auto& child : tree[u"childFrames"].toArray())
        if (const QString origin = originIn(child, frameId); !origin.isEmpty())
            return origin;
    return {};
}

/// Fills in where the request comes from, as the browser has it. Throws if that frame may not ask.
Task<KeyRequest> placeInFrame(KeyRequest request, chromium::Frame frame, Task<QJsonValue> describing) {
    // The description comes from Baton's isolated world. It is needed because CDP derives a frame's origin
    // from its URL, and so misses that a frame is sandboxed.
    const QJsonValue document = co_await describing;
    const QJsonObject tree = co_await frame.session.call("Page.getFrameTree");
    const QJsonObject policy =
        co_await frame.session.call("Page.getPermissionsPolicyState", json::object("frameId", frame.id));
    request.origin = originIn(tree[u"frameTree"], frame.id);
    const QStringList above = document[u"ancestors"].toVariant().toStringList();
    request.topOrigin = above.count(request.origin) == above.size() ? QString() : above.last();

    const QString feature = request.creates ? "publickey-credentials-create" : "publickey-credentials-get";
    bool allowed = false;
    for (const QJsonValue state : policy[u"states"].toArray())
        allowed = allowed || (state[u"feature"] == feature && state[u"allowed"].toBool());
    const bool lacksUserActivation =
        request.creates && !request.topOrigin.isEmpty() && !document[u"active"].toBool();
    if (!allowed || lacksUserActivation || document[u"origin"] != request.origin ||
        !document[u"secure"].toBool())
        throw Error(ErrorCode::Forbidden, "This frame may not use a security key.");
    if (request.rpId.isEmpty())
        request.rpId = QUrl(request.origin).host(QUrl::FullyEncoded);
    co_return request;
}

} // namespace

SecurityKeys::SecurityKeys(chromium::Tab& tab, PageScript& script)
    : tab_(&tab), script_(script),
      pageWorld_(tab, {"credential-extensions", "credentials"}, "relayCredentials", script.name()) {
    connect(&script, &PageScript::received, this, &SecurityKeys::handleMessage);
    connect(&tab, &chromium::Tab::documentGone, this, [this](const QString& frameId) {
        if (open_ && (frameId == open_->frame.id || frameId == tab_->id()))
            withdraw();
    });
}

SecurityKeys::~SecurityKeys() {
    withdraw();
}

void SecurityKeys::handleMessage(const chromium::Frame& frame, const QString& topic,
                                 const QJsonObject& body) {
    if (topic != u"key")
        return;
    const auto call = std::make_shared<Call>(Call{frame, body[u"id"].toInt()});
    if (!body.contains(u"request")) {
        if (open_ && open_->frame.id == frame.id && open_->id == call->id)
            withdraw();
    } else if (open_) {
        refuse(*call, {"OperationError", "A request is already pending."});
    } else {
        open_ = call;
        tasks_.start(showPrompt(call, body[u"request"]));
    }
}

Task<> SecurityKeys::showPrompt(CallPtr call, QJsonValue options) {
    KeyRequest request;
    std::optional<webauthn::Refusal> refusal;
    try {
        protocol::codec::read(options, request, "publicKey");
        request = co_await placeInFrame(request, call->frame, script_.call(call->frame, "describeDocument"));
        refusal = webauthn::refusalOf(request);
    } catch (const Error& error) {
        refusal = {error.code() == ErrorCode::Validation ? "TypeError" : "NotAllowedError", error.text()};
    }
    // The frame may hold another document by now.
    if (!tab_ || open_ != call)
        co_return;
    if (refusal) {
        refuse(*std::exchange(open_, nullptr), *refusal);
        co_return;
    }
    protocol::Prompt prompt{.kind = protocol::PromptKind::SecurityKey, .origin = request.origin};
    prompt.key = request;
    call->prompt = tab_->prompts().raise(prompt, std::bind_front(&SecurityKeys::finish, this, call));
}

Task<> SecurityKeys::finish(const CallPtr& call, protocol::Answer answer) {
    open_.reset();
    const QJsonValue result = answer.accept ? protocol::codec::write(answer.key) : QJsonValue();
    return script_.send(call->frame, "answerKey", json::object("id", call->id, "result", result));
}

void SecurityKeys::refuse(const Call& call, const webauthn::Refusal& refusal) {
    const QJsonObject failure =
        json::object("id", call.id, "name", refusal.name, "message", refusal.message.english());
    tasks_.start(ignoringFailure(script_.send(call.frame, "answerKey", failure)));
}

void SecurityKeys::withdraw() {
    if (const CallPtr call = std::exchange(open_, nullptr); call && tab_)
        tab_->prompts().withdraw(call->prompt);
}

} // namespace baton::assist
