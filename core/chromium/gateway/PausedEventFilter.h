#pragma once

#include "core/chromium/cdp/Connection.h"

namespace baton::gateway {

/// Decides which events one CDP session of an agent sees, and keeps those that must wait until a pause ends.
class PausedEventFilter {
public:
    explicit PausedEventFilter(cdp::Session session) : session_(std::move(session)) {}

    /// The text to send for an event. Empty for nothing.
    QByteArray filter(const cdp::Envelope& event, bool paused);
    /// Keeps a message until the pause ends.
    void defer(QByteArray message);
    qsizetype deferredBytes() const { return deferredBytes_; }
    /// The agent's answer to the open dialog was refused, so it is asked again if the person leaves it open.
    void forgetDialog() { dialogShown_ = false; }
    /// What to send now that the pause has ended. `sessionId` is the one that the agent knows.
    QByteArrayList takeDeferred(QByteArrayView sessionId);

    /// Returns the params of a command. If the command sets the headers of a request, the headers that were
    /// hidden from the agent are put back.
    QByteArray withHiddenHeaders(const QByteArray& method, const QByteArray& params);

private:
    bool isOwnScript(const cdp::Envelope& event);
    QByteArray filterDialog(cdp::Envelope event, bool paused);
    QByteArray redact(cdp::Envelope event);

    cdp::Session session_;
    QSet<int> ownWorlds_;
    /// The event that opened the dialog which is showing.
    QByteArray dialog_;
    bool dialogShown_ = false;
    bool missedDomEvents_ = false;
    QByteArrayList deferred_;
    qsizetype deferredBytes_ = 0;
    /// By the id of a request that waits for the agent: the headers under each of CDP's two names.
    QHash<QString, QJsonObject> hiddenHeaders_;
};

} // namespace baton::gateway
