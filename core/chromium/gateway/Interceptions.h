#pragma once

#include "core/chromium/gateway/ClientSessions.h"
#include "core/chromium/gateway/Command.h"

namespace baton::gateway {

/// The requests that wait for one client's Fetch handlers. While a person has the page, no request may wait
/// for long or be refused.
///
/// Playwright's `route.fetch()` sends a request itself, with the cookies that it reads first. A paused client
/// gets neither those cookies nor the body, so Baton bypasses such a handler.
class Interceptions : public QObject {
    Q_OBJECT

public:
    explicit Interceptions(std::function<bool(const QString& contextId)> isPaused)
        : isPaused_(std::move(isPaused)) {}

    /// Takes a `Fetch.requestPaused`. False if it has been continued, and the client must not hear of it.
    bool admit(const ClientSession& clientSession, const cdp::Envelope& event);
    /// Takes each command as it arrives. Gives its result if it must not reach the browser.
    std::optional<QJsonObject> answerTo(const Command& command, const QString& contextId);
    /// Whether a command finishes a request that a handler sent before the pause, so that it must not be
    /// held.
    bool finishesFetch(const Command& command, const QString& contextId) const;

    /// Call the first when a pause may have begun, and the second when one has ended.
    void notePause();
    void noteEnd();

signals:
    /// A context's waiting requests have been continued. `answerTo` may now have a result for held commands.
    void overruled();

private:
    struct Waiting {
        cdp::Session session{nullptr};
        QString contextId;
        /// The client has asked for the cookies while this request was waiting.
        bool wantsCookies = false;
        /// The client got those cookies, so it may have sent the request itself.
        bool isSent = false;
        bool hasDeadline = false;
        /// Baton has continued the request without the client.
        bool isOverruled = false;
    };

    std::optional<QJsonObject> answerHandler(const Command& command);
    void startDeadline(const QString& requestId);
    void overrule(const QString& contextId);

    std::function<bool(const QString&)> isPaused_;
    /// By request.
    QHash<QString, Waiting> waiting_;
    /// The contexts whose handlers have been too slow in this pause.
    QSet<QString> bypassedContexts_;
    bool fetchesItself_ = false;
};

} // namespace baton::gateway
