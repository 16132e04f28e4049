#pragma once

#include "core/chromium/tab/PageInput.h"
#include "core/page/Prompts.h"
#include "core/chromium/cdp/Connection.h"
#include "core/protocol/Commands.h"
#include "core/protocol/Events.h"
#include "core/chromium/tab/Screencast.h"

#include <QSet>

namespace baton::chromium {

/// A frame, and the session that reaches it.
struct Frame {
    cdp::Session session{nullptr};
    QString id;
};

/// One page of a browser, with a session of Baton's own. It changes nothing that the page or its agent
/// can see until somebody watches.
class Tab : public QObject {
    Q_OBJECT

public:
    /// `info` is CDP's TargetInfo.
    Tab(const cdp::Session& session, const QJsonObject& info, int number, int jpegQuality);

    const QString& id() const { return id_; }
    const QString& contextId() const { return contextId_; }
    /// Empty unless a page opened it.
    const QString& openerId() const { return openerId_; }
    /// Counts the browser's tabs in the order that Baton met them.
    int number() const { return number_; }
    const QString& title() const { return title_; }
    /// The address of the document that is showing, never one that is still being loaded.
    const QString& url() const { return state_.url; }
    bool isBlank() const;
    /// The browser's own page for an address that it could not load.
    bool showsError() const { return showsError_; }
    /// Its renderer has died, and no navigation has replaced it.
    bool hasCrashed() const { return state_.trouble == protocol::Trouble::Crashed; }
    protocol::PageState state() const;

    /// When Baton last saw it open or navigate. Nothing if it was already there and has not moved.
    std::optional<TimePoint> lastUsed() const { return lastUsed_; }
    void markUsed() { lastUsed_ = systemNow(); }
    /// Takes over what was known of the same page on an earlier connection.
    void succeed(const Tab& earlier) {
        lastUsed_ = earlier.lastUsed_;
        holdsCode_ = earlier.holdsCode_;
    }

    /// The id of the observation whose refs hold. It is empty after a navigation.
    const QString& observation() const { return observation_; }
    void setObservation(const QString& id) { observation_ = id; }

    /// A relayed code may be on show, so no picture is to be kept. A navigation ends that.
    bool holdsCode() const { return holdsCode_; }
    void noteCode() { holdsCode_ = true; }

    const cdp::Session& session() const { return session_; }
    /// The tab's own session, then one for each cross-site frame.
    std::vector<cdp::Session> sessions() const;

    /// Ends once `visited` has told of the frames whose sessions have begun by now. It never fails.
    Task<> catchUp() const;

    /// Where a frame's corner is in the tab's viewport, in CSS pixels.
    Task<QPointF> offsetOf(const Frame& frame) const;

    Prompts& prompts() { return prompts_; }
    stream::Screencast& screencast() { return screencast_; }
    PageInput& input() { return input_; }

    /// Keeps the tab casting and awake.
    [[nodiscard]] Lease watch();
    /// Makes a tab that is in the background behave as if it had the focus, until its last viewer leaves.
    Task<> keepAwake();

    /// Ends when the navigation has been committed or has failed; a network error shows as a page.
    Task<> navigate(protocol::Direction direction, QString url = {});

    /// Both end when the page has loaded, which may be never.
    Task<> load(QString url);
    Task<> loaded();
    /// Runs an expression in Baton's world before any script of each new document, until one of `origin` has
    /// had it.
    Task<> runAtNextVisit(QString origin, QString expression);

    /// A "png" or "jpeg" of what is in view.
    Task<QByteArray> picture(const QString& format, Duration timeout) const;

    /// Dismisses a dialog, and ends a script that does not yield within a moment. It never fails.
    Task<> unblock();

    /// Takes each new TargetInfo.
    void update(const QJsonObject& info);

signals:
    void changed();
    /// In any frame. `isRemote` if it has a process apart from its tab's, or a frame above it has.
    void visited(const QString& origin, bool isRemote);
    void frameAttached(const baton::cdp::Session& session);
    /// Each event of each of its sessions, but for pictures.
    void heard(const baton::cdp::Session& session, const baton::cdp::Message& event);
    /// A frame has navigated, or has been removed.
    void documentGone(const QString& frameId);
    /// `navigate` has been called.
    void steered();
    /// The main frame has navigated, or its address has changed.
    void moved();
    /// The tab is about to be deleted.
    void closed();

private:
    void handle(const cdp::Message& event);
    Task<> followFrames(cdp::Session session, bool wasThere);
    void handleFrames(const cdp::Session& session, const cdp::Message& event);
    void noteFrameCrash(const QString& sessionId, bool crashed);
    void openDialog(const QJsonObject& dialog);
    Task<> readError(cdp::Session session, QJsonObject frame);
    void navigated(const QString& url);
    void noteVisit(const cdp::Session& session, const QJsonValue& frame);
    Task<> readFrames(cdp::Session session, bool wasThere);
    Task<> readHistory();
    void setTrouble(protocol::Trouble trouble);

    cdp::Session session_;
    QString id_;
    QString contextId_;
    QString openerId_;
    int number_;
    QString title_;
    QString observation_;
    protocol::PageState state_;
    std::optional<TimePoint> lastUsed_;
    /// By a cross-site frame's session: that frame, as the session of its parent has it.
    std::map<QString, Frame> frameSessions_;
    /// The sessions that are still telling of the frames that they had before Baton met the tab.
    QSet<QString> listingOldFrames_;
    /// For each session whose frames are being read, when that ends.
    QHash<QString, Deferred<>> reading_;
    /// Those of `frameSessions_` whose renderer has died.
    QSet<QString> crashedFrames_;
    bool hasHeardNavigation_ = false;
    bool focusEmulated_ = false;
    bool showsError_ = false;
    bool holdsCode_ = false;
    /// The scripts of `runAtNextVisit`, by origin.
    QMultiHash<QString, QJsonObject> awaitingVisit_;
    /// The open dialog asks whether to leave the page.
    bool askingToLeave_ = false;
    int dialog_ = 0;
    Prompts prompts_;
    stream::Screencast screencast_;
    PageInput input_;
};

} // namespace baton::chromium
