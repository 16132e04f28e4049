#include "core/chromium/assist/SecretFields.h"

#include "core/json/Json.h"

#include <QJsonArray>

namespace baton::assist {
namespace {

constexpr Duration yieldingTime = 500ms;
constexpr int mostInterruptions = 6;
constexpr qsizetype longestPassword = 2048;

Task<> allAnswered(std::vector<PageScript::Call> calls) {
    for (const PageScript::Call& call : calls)
        co_await call.answer.settled();
}

Task<> settled(Deferred<> work) {
    co_await work.settled();
}

} // namespace

SecretFields::SecretFields(PageScript& script) : script_(script) {
    connect(&script, &PageScript::said, this, &SecretFields::hear);
}

void SecretFields::empty() {
    script_.callAtOnce("emptySecrets");
}

Task<> SecretFields::emptyNow() {
    const QPointer self(this);
    const QJsonObject order{{"forGood", true}};
    std::vector<PageScript::Call> calls = script_.callAtOnce("emptySecrets", order);
    for (int round = 0; round < mostInterruptions; ++round) {
        co_await waitAtMost(yieldingTime, allAnswered(calls));
        if (!self)
            co_return;
        QSet<QString> busy;
        for (const auto& [session, answer] : calls)
            if (!answer.isSettled() && !busy.contains(session.id())) {
                busy.insert(session.id());
                session.send("Runtime.terminateExecution");
            }
        if (busy.isEmpty())
            break;
        // Twice, since the script that is ended may turn out to be this one.
        script_.callAtOnce("emptySecrets", order);
        calls = script_.callAtOnce("emptySecrets", order);
    }
    if (entering_ > 0)
        co_await waitAtMost(2 * yieldingTime, settled(entered_));
}

Task<> SecretFields::emptySpent() {
    if (typedIn_)
        co_await waitAtMost(yieldingTime, allAnswered(script_.callAtOnce("emptySpentSecrets")));
}

void SecretFields::hear(const chromium::Frame& frame, const QString& topic, const QJsonObject& body) {
    if (topic == u"secret")
        typedIn_ = true;
    else if (topic == u"password")
        emit passwordTyped(body[u"entry"].toString(), body[u"value"].toString().left(longestPassword));
    else if (topic == u"host")
        detach(enterShadowRoot(frame, body));
}

/// No script can reach into a closed shadow root, but the browser can hand one over.
Task<> SecretFields::enterShadowRoot(chromium::Frame frame, QJsonObject host) {
    const QPointer self(this);
    ++entering_;
    const auto done = qScopeGuard([self] {
        if (self && --self->entering_ == 0)
            std::exchange(self->entered_, {}).resolve();
    });
    const QJsonValue node = co_await script_.describe(frame, "takeHost", host);
    for (const auto& root : node[u"shadowRoots"].toArray())
        if (self && root[u"shadowRootType"] == "closed")
            co_await script_.call(frame, "watchShadowRoot", host, root[u"backendNodeId"].toInt());
}

} // namespace baton::assist
