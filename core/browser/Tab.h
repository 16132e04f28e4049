#pragma once

#include "core/browser/PageInput.h"
#include "core/cdp/Connection.h"
#include "core/protocol/Commands.h"
#include "core/protocol/Events.h"
#include "core/stream/Screencast.h"

namespace baton::browser {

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
    protocol::PageState state() const;

    /// When Baton last saw it open or navigate. Nothing if it was already there and has not moved.
    std::optional<TimePoint> lastUsed() const { return lastUsed_; }
    void markUsed() { lastUsed_ = systemNow(); }

    const cdp::Session& session() const { return session_; }
    /// The tab's own session, then one for each cross-site frame.
    std::vector<cdp::Session> sessions() const;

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

    /// Dismisses a dialog, and ends a script that does not yield within a moment. It never fails.
    Task<> unblock();

    void setTitle(const QString& title);

signals:
    void changed();
    /// In any frame.
    void visited(const QString& origin);
    void frameAttached(const baton::cdp::Session& session);
    /// The tab is about to be deleted.
    void closed();

private:
    void handle(const cdp::Message& event);
    void followFrames(const cdp::Session& session);
    void handleFrames(const cdp::Message& event);
    void navigated(const QString& url);
    void noteVisit(const cdp::Message& event);
    Task<> readAddress();
    Task<> readHistory();
    void setTrouble(protocol::Trouble trouble);

    cdp::Session session_;
    QString id_;
    QString contextId_;
    QString openerId_;
    int number_;
    QString title_;
    protocol::PageState state_;
    std::optional<TimePoint> lastUsed_;
    QStringList frameSessions_;
    bool focusEmulated_ = false;
    bool showsError_ = false;
    /// The scripts of `runAtNextVisit`, by origin.
    QMultiHash<QString, QJsonObject> awaitingVisit_;
    /// The open dialog asks whether to leave the page.
    bool askingToLeave_ = false;
    stream::Screencast screencast_;
    PageInput input_;
};

} // namespace baton::browser
