#include "core/gateway/Relay.h"

#include "core/base/Json.h"
#include "core/base/Limits.h"
#include "core/gateway/FileGuard.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace baton::gateway {
namespace {

// The browser's error for bad JSON has no id, so it would reach no client. Larger commands are not written by
// hand, and reading them would cost every client time.
constexpr qsizetype checkedParams = 2 * limits::kibibyte;
constexpr auto inControl = "Baton has paused this agent: a person is in control of the page.";

bool isWellFormed(QByteArrayView params) {
    return params.isEmpty() || params.size() > checkedParams ||
           QJsonDocument::fromJson(params.toByteArray()).isObject();
}

/// A script that was started before the pause can wait for what a person types.
bool mayCarryTyping(QByteArrayView method) {
    return method == "Runtime.evaluate" || method == "Runtime.callFunctionOn" ||
           method == "Runtime.awaitPromise";
}

QByteArray withoutOwnTargets(QJsonObject result, browser::Targets& targets) {
    QJsonArray visible;
    for (const auto& info : result.value(u"targetInfos").toArray())
        if (!targets.isOwn(info.toObject()))
            visible.append(info);
    result.insert("targetInfos", visible);
    return json::compact(result);
}

} // namespace

Task<std::shared_ptr<Relay>> Relay::open(browser::Browser::Ptr browser, QString targetId, Terms terms) {
    co_await browser->targets().survey();
    const QJsonObject own = co_await browser->root().call("Target.attachToBrowserTarget");
    const cdp::Session anchor = browser->root().child(own[u"sessionId"].toString());
    const std::shared_ptr<Relay> relay(new Relay(*browser, anchor, std::move(terms)), DeleteLater());
    QJsonObject attached = own;
    if (!targetId.isEmpty()) {
        attached = co_await anchor.call("Target.attachToTarget",
                                        json::object("targetId", targetId, "flatten", true));
        attached.insert("targetInfo", json::object("targetId", targetId, "type", "page", "browserContextId",
                                                   browser->targets().contextOf(targetId)));
        anchor.listen(relay.get(), [self = relay.get()](const cdp::Message& event) {
            if (event.method() == u"Target.detachedFromTarget")
                emit self->ended("The page was closed.");
        });
    }
    relay->root_ = attached.value(u"sessionId").toString();
    relay->attach(QString(), attached);
    co_return relay;
}

Relay::Relay(browser::Browser& browser, cdp::Session anchor, Terms terms)
    : browser_(&browser), anchor_(std::move(anchor)), terms_(std::move(terms)) {}

Relay::~Relay() {
    close();
}

void Relay::close() {
    if (!browser_)
        return;
    for (const QString& id : channels_.remove(root_))
        anchor_.connection()->untap(id);
    browser_->root().send("Target.detachFromTarget", {{"sessionId", anchor_.id()}});
    browser_.clear();
    held_.clear();
}

void Relay::receive(const QByteArray& text) {
    const auto message = cdp::Envelope::slice(text);
    if (!message)
        return refuse({}, Fault::Parse, "The message is not a JSON object.");
    Command command{message->id.toByteArray(), message->sessionId.toByteArray(),
                    message->method.toByteArray(), message->params.toByteArray()};
    bool hasId = false;
    command.id.toLongLong(&hasId);
    if (!hasId)
        refuse({.sessionId = command.sessionId}, Fault::InvalidRequest,
               "The message must have an integer \"id\".");
    else if (command.method.isEmpty())
        refuse(command, Fault::InvalidRequest, "The message must have a string \"method\".");
    else if (!isWellFormed(command.params))
        refuse(command, Fault::InvalidParams, "\"params\" must be a JSON object.");
    else if (command.method.startsWith("Cloudflare.") &&
             (channels_.find(idOf(command.sessionId)) || keptOpen_.contains(command.sessionId)))
        emit extension(command);
    else if (terms_.guardsFiles && reachesFiles(*message))
        refuse(command, Fault::Server,
               "Baton's file guard refused this: a browser that the broker starts may not open the broker's "
               "files. Set \"allow_file_urls\" in settings.json to allow it.");
    else if (!terms_.folder.isEmpty() && uploadsFromOutside(*message, terms_.folder))
        refuse(command, Fault::Server,
               "Baton's file guard refused this: on a shared broker, a page gets only the files that its "
               "session has "
               "downloaded. Send the file's content instead of its path.");
    else if (terms_.staysInPage && leavesPage(*message))
        refuse(command, Fault::Server, "Baton's inspector reaches only its own tab.");
    else if (!terms_.folder.isEmpty() && command.method.endsWith(".setDownloadBehavior"))
        dispatch({command.id, command.sessionId, command.method, downloadingTo(terms_.folder, *message)});
    else
        dispatch(std::move(command));
}

void Relay::release() {
    if (!browser_)
        return;
    for (auto& [id, channel] : channels_.all())
        if (pauseOver(channel.contextId) == Pause::None)
            for (const QByteArray& owed : channel.veil.lift(channel.name))
                emit outgoing(owed);
    heldBytes_ = 0;
    for (Command& command : std::exchange(held_, {}))
        dispatch(std::move(command));
}

void Relay::answer(const Command& command, const QJsonObject& result) {
    const QByteArray text = json::compact(result);
    emit outgoing(cdp::Envelope{.id = command.id, .result = text, .sessionId = command.sessionId}.toText());
}

void Relay::refuse(const Command& command, Fault fault, const QString& message) {
    const QByteArray text = json::compact({{"code", static_cast<int>(fault)}, {"message", message}});
    emit outgoing(cdp::Envelope{.id = command.id, .error = text, .sessionId = command.sessionId}.toText());
}

void Relay::notify(const QByteArray& sessionId, QByteArrayView method, const QJsonObject& params) {
    const QByteArray text = json::compact(params);
    emit outgoing(cdp::Envelope{.method = method, .params = text, .sessionId = sessionId}.toText());
}

Lease Relay::keepOpen(const QByteArray& sessionId) {
    ++keptOpen_[sessionId].first;
    return makeLease(this, [this, sessionId] {
        if (!keptOpen_.contains(sessionId) || --keptOpen_[sessionId].first > 0)
            return;
        if (const QByteArray news = keptOpen_.take(sessionId).second; !news.isEmpty())
            emit outgoing(news);
    });
}

QString Relay::idOf(const QByteArray& sessionId) const {
    return sessionId.isEmpty() ? root_ : QString::fromLatin1(sessionId);
}

Pause Relay::pauseOver(const QString& contextId) const {
    return contextId.isEmpty() ? Pause::None : terms_.pauseIn(contextId);
}

Pause Relay::pauseAnywhere() const {
    Pause strictest = Pause::None;
    for (const browser::Tab* tab : browser_->tabs())
        strictest = std::max(strictest, pauseOver(tab->contextId()));
    return strictest;
}

void Relay::dispatch(Command command) {
    Channel* channel = browser_ ? channels_.find(idOf(command.sessionId)) : nullptr;
    // The browser answers this at the root, where clients look for it.
    if (!channel)
        return refuse({command.id}, Fault::UnknownSession, "Session with given id not found.");

    const QString contextId = channels_.contextOf(*channel, command.envelope(), browser_->targets());
    const bool endsBrowser = command.method == "Browser.close" || command.method.startsWith("Browser.crash");
    const Pause pause = endsBrowser ? pauseAnywhere() : pauseOver(contextId);
    if (stepsIn(*channel, command, pause))
        return answer(command, {});
    if (pause == Pause::None)
        terms_.policy->learn(command.method, command.params);
    switch (terms_.policy->judge(command.method, command.params, pause, channel->isNew)) {
    case Ruling::Pass: forward(*channel, command, contextId); break;
    case Ruling::Hold: hold(std::move(command)); break;
    case Ruling::Refuse:
        if (command.method == "Page.handleJavaScriptDialog")
            channel->veil.forgetDialog();
        refuse(command, Fault::Server, inControl + QString(" Wait for the takeover to end."));
        break;
    }
}

/// Only one session gets a challenge, and a client that routes requests comes before Baton.
bool Relay::stepsIn(Channel& channel, const Command& command, Pause pause) {
    if (command.method != "Fetch.continueWithAuth")
        return false;
    const QJsonObject reply = command.envelope().readParams();
    const QJsonObject challenge = channel.challenges.take(reply[u"requestId"].toString());
    return pause != Pause::None && !challenge.isEmpty() &&
           reply[u"authChallengeResponse"][u"response"] != "ProvideCredentials" &&
           terms_.stepIn(pageOf(command.sessionId), channel.session, challenge);
}

void Relay::hold(Command command) {
    if (std::ssize(held_) >= limits::heldCommands || heldBytes_ + command.params.size() > limits::heldBytes)
        return refuse(command, Fault::Server,
                      inControl + QString(" No more commands can be held until they finish."));
    heldBytes_ += command.params.size();
    held_.push_back(std::move(command));
}

void Relay::forward(Channel& channel, const Command& command, const QString& contextId) {
    cdp::Connection& connection = *anchor_.connection();
    if (connection.isCongested())
        return refuse(command, Fault::Server,
                      "The browser is too far behind with its commands. Wait for its answers.");
    if (command.method == "Runtime.runIfWaitingForDebugger")
        channel.isNew = false;
    if (command.method == "Browser.setDownloadBehavior")
        browser_->targets().noteDownloadRule(contextId, command.envelope().readParams());
    if (command.method == "Target.detachFromTarget")
        keptOpen_.remove(command.envelope().readParams().value(u"sessionId").toString().toLatin1());
    connection.forward(channel.session.id(), command.method,
                       channel.veil.completed(command.method, command.params),
                       [this, sent = Command{command.id, command.sessionId, command.method},
                        contextId](const cdp::Envelope& reply) { handleReply(sent, contextId, reply); });
}

void Relay::handleReply(const Command& command, const QString& contextId, cdp::Envelope reply) {
    Channel& channel = *channels_.find(idOf(command.sessionId));
    reply.id = command.id;
    if (!reply.sessionId.isEmpty())
        reply.sessionId = command.sessionId;
    QByteArray result;
    if (command.method == "Target.getTargets" && reply.error.isEmpty())
        reply.result = result = withoutOwnTargets(reply.readResult(), browser_->targets());
    if (command.method == "Browser.getWindowForTarget" && reply.error.isEmpty())
        channels_.noteWindow(reply.readResult().value(u"windowId").toInt(), contextId);

    if (mayCarryTyping(command.method) && pauseOver(contextId) != Pause::None) {
        channel.veil.defer(reply.toText());
        checkDeferred(channel);
    } else {
        emit outgoing(reply.toText());
    }
}

void Relay::attach(const QString& parent, const QJsonObject& attached) {
    const QString id = attached[u"sessionId"].toString();
    channels_.add(anchor_.child(id), parent, attached);
    anchor_.connection()->tap(id, [this, id](const cdp::Envelope& event) { handleEvent(id, event); });
}

void Relay::handleEvent(const QString& id, cdp::Envelope event) {
    Channel& channel = *channels_.find(id);
    event.sessionId = channel.name;
    if (event.method.startsWith("Target.") && !followTargets(id, event))
        return;
    if (event.method == "Fetch.authRequired")
        channel.challenges.insert(event.readParams().value(u"requestId").toString(), event.readParams());
    // The browser's own session can intercept the requests of every context.
    const bool spansContexts = channel.contextId.isEmpty() && event.method.startsWith("Fetch.");
    const Pause pause = spansContexts ? pauseAnywhere() : pauseOver(channel.contextId);
    if (const QByteArray text = channel.veil.filter(event, pause != Pause::None); !text.isEmpty())
        emit outgoing(text);
    else
        checkDeferred(channel);
}

bool Relay::followTargets(const QString& id, const cdp::Envelope& event) {
    const QJsonObject params = event.readParams();
    const QString child = params[u"sessionId"].toString();
    const bool isOwn = browser_->targets().isOwn(params[u"targetInfo"].toObject(params));
    if (event.method == "Target.attachedToTarget" && isOwn) {
        anchor_.child(child).send("Runtime.runIfWaitingForDebugger");
        anchor_.child(id).send("Target.detachFromTarget", {{"sessionId", child}});
    } else if (event.method == "Target.attachedToTarget") {
        attach(id, params);
    } else if (event.method == "Target.detachedFromTarget" && !isOwn) {
        for (const QString& ended : channels_.remove(child))
            anchor_.connection()->untap(ended);
        if (const auto kept = keptOpen_.find(child.toLatin1()); kept != keptOpen_.end()) {
            kept->second = event.toText();
            return false;
        }
    } else if (event.method == "Target.receivedMessageFromTarget") {
        const Channel* inner = channels_.find(child);
        return inner && pauseOver(inner->contextId) == Pause::None;
    }
    return !isOwn;
}

void Relay::checkDeferred(const Channel& channel) {
    if (channel.veil.deferredBytes() > limits::heldBytes)
        emit ended("Too much was waiting for this client while a person was in control.");
}

} // namespace baton::gateway
