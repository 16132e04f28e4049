#include "core/chromium/gateway/Interceptions.h"

#include "core/json/Json.h"
#include "core/json/JsonText.h"

#include <QJsonArray>
#include <QTimer>

namespace baton::gateway {
namespace {

constexpr Duration handlerTimeout = 3s;
// The list needs a limit, because a request that its page abandons is never answered.
constexpr qsizetype mostWaiting = 10000;

/// Reads the id without parsing the rest, which may be a whole response.
QString requestIdIn(QByteArrayView params) {
    QString id;
    try {
        json::Text::checked(params, "params").forEachMember([&](const QString& name, json::Text value) {
            if (name == u"requestId")
                id = value.toString();
        });
    } catch (const Error&) {
        return {};
    }
    return id;
}

void continueRequest(const cdp::Session& session, const QString& requestId) {
    session.send("Fetch.continueRequest", json::object("requestId", requestId));
}

} // namespace

bool Interceptions::admit(const ClientSession& clientSession, const cdp::Envelope& event) {
    const QString id = requestIdIn(event.params);
    if ((fetchesItself_ || bypassedContexts_.contains(clientSession.contextId)) &&
        isPaused_(clientSession.contextId)) {
        continueRequest(clientSession.session, id);
        return false;
    }
    if (waiting_.size() >= mostWaiting)
        waiting_.clear();
    waiting_.insert(id, {clientSession.session, clientSession.contextId});
    startDeadline(id);
    return true;
}

std::optional<QJsonObject> Interceptions::answerTo(const Command& command, const QString& contextId) {
    if (command.method == "Fetch.continueRequest" || command.method == "Fetch.continueResponse" ||
        command.method == "Fetch.fulfillRequest" || command.method == "Fetch.failRequest")
        return answerHandler(command);
    const bool reads = command.method == "Storage.getCookies";
    if (!reads && command.method != "Storage.setCookies")
        return std::nullopt;

    const bool isPaused = isPaused_(contextId);
    bool wasBypassed = false;
    for (Waiting& request : waiting_) {
        if (request.contextId != contextId)
            continue;
        wasBypassed = wasBypassed || (request.isOverruled && request.wantsCookies);
        if (reads && !request.isOverruled) {
            request.wantsCookies = true;
            request.isSent = request.isSent || !isPaused;
        }
    }
    // If this command were held, the handler would time out, or would later repeat the request with the
    // person's cookies and store the response.
    if (wasBypassed && isPaused)
        return reads ? json::object("cookies", QJsonArray()) : QJsonObject();
    return std::nullopt;
}

std::optional<QJsonObject> Interceptions::answerHandler(const Command& command) {
    const QString id = requestIdIn(command.params);
    if (!waiting_.contains(id))
        return std::nullopt;
    const Waiting request = waiting_.take(id);
    if (request.wantsCookies && command.method == "Fetch.fulfillRequest")
        fetchesItself_ = true;
    if (request.isOverruled)
        return QJsonObject();
    // An agent that blocks images to save traffic would keep the person from seeing a CAPTCHA.
    if (command.method != "Fetch.failRequest" || !isPaused_(request.contextId))
        return std::nullopt;
    continueRequest(request.session, id);
    return QJsonObject();
}

bool Interceptions::finishesFetch(const Command& command, const QString& contextId) const {
    return command.method == "Storage.setCookies" &&
           std::ranges::any_of(waiting_, [&](const Waiting& request) {
               return request.contextId == contextId && request.isSent;
           });
}

void Interceptions::notePause() {
    for (const QString& id : waiting_.keys())
        startDeadline(id);
}

void Interceptions::noteEnd() {
    bypassedContexts_.removeIf(std::not_fn(isPaused_));
    for (Waiting& request : waiting_)
        if (request.isOverruled && !isPaused_(request.contextId))
            request.wantsCookies = false;
}

void Interceptions::startDeadline(const QString& requestId) {
    Waiting& request = waiting_[requestId];
    if (!isPaused_(request.contextId) || std::exchange(request.hasDeadline, true))
        return;
    QTimer::singleShot(handlerTimeout, this, [this, requestId] {
        const auto late = waiting_.find(requestId);
        if (late == waiting_.end() || late->isOverruled || late->isSent)
            return;
        late->hasDeadline = false;
        if (const QString contextId = late->contextId; isPaused_(contextId))
            overrule(contextId);
    });
}

void Interceptions::overrule(const QString& contextId) {
    bypassedContexts_ << contextId;
    for (auto request = waiting_.begin(); request != waiting_.end(); ++request)
        if (request->contextId == contextId && !request->isSent && !std::exchange(request->isOverruled, true))
            continueRequest(request->session, request.key());
    emit overruled();
}

} // namespace baton::gateway
