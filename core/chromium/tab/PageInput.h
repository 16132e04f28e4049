#pragma once

#include "core/chromium/tab/HeldInput.h"
#include "core/chromium/cdp/Connection.h"
#include "core/chromium/tab/Screencast.h"

#include <deque>

namespace baton::chromium {

/// Sends an operator's input to one tab, in order. It waits for the page only for a moment: the answer to a
/// click that opens a dialog comes only when the dialog closes.
class PageInput : public QObject {
    Q_OBJECT

public:
    /// The tab's own session, then one for each cross-site frame.
    using Sessions = std::function<std::vector<cdp::Session>()>;

    PageInput(Sessions sessions, const stream::Screencast& screencast);

    ~PageInput() override;

    /// Throws if the page is so far behind that more would only pile up. Releases always go through.
    void apply(const protocol::Input& input);

    /// Comes when the page has handled all input so far. Later input waits for the lease to end.
    Deferred<Lease> turn();
    /// Makes the left button a finger.
    void setTouch(bool touch) { touch_ = touch; }
    /// Ends when the page has handled all input so far.
    Task<> drained();

    /// The page has left input unanswered for seconds.
    bool isStalled() const { return stalled_; }

signals:
    void stalledChanged();

private:
    /// A command, or else a turn.
    struct Outgoing {
        QString method;
        QJsonObject params;
        std::optional<Deferred<Lease>> turn;
    };

    void handle(const protocol::Key& key);
    void handle(const protocol::Compose& compose);
    void handle(const protocol::Text& text);
    void handle(const protocol::Mouse& mouse);
    void handle(const protocol::Wheel& wheel);
    void handle(const protocol::ReleaseAll& release);

    bool aimAt(const protocol::Aim& aim);
    void checkBacklog() const;
    void sendKey(const protocol::Key& key);
    void sendMouse(const char* type, protocol::Button button, int modifiers, QJsonObject params);
    void sendTouch(const char* type);
    void dispatch(Outgoing outgoing);
    bool mayGo(const Outgoing& next) const;
    void flush();
    void noteAnswered();
    Task<> track(cdp::Answer answer);
    Task<> holdInputFor(cdp::Answer press);
    void setStalled(bool stalled);

    Sessions sessions_;
    const stream::Screencast& screencast_;
    HeldInput held_;
    QPointF pointer_;
    /// Holds events only while a key or a drag waits for a press, and around a turn.
    std::deque<Outgoing> outbox_;
    bool inTurn_ = false;
    bool touch_ = false;
    bool touching_ = false;
    bool composing_ = false;
    int pressesUnderWay_ = 0;
    int unanswered_ = 0;
    Deferred<> drained_;
    QTimer stallTimer_;
    bool stalled_ = false;
};

} // namespace baton::chromium
