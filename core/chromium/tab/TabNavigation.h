#pragma once

#include "core/chromium/cdp/Connection.h"
#include "core/protocol/Commands.h"
#include "core/protocol/Events.h"

namespace baton::chromium {

/// Follows a tab's address, title, history and load errors, and sends the tab elsewhere.
class TabNavigation : public QObject {
    Q_OBJECT

public:
    /// `info` is CDP's TargetInfo.
    TabNavigation(cdp::Session session, const QJsonObject& info);

    /// Reads the history for the first time.
    void start() { tasks_.start(ignoringFailure(readHistory())); }
    /// Takes the events of the tab's own session.
    void follow(const cdp::Message& event);
    /// Takes the events of all the tab's sessions, to find the frames that could not be loaded.
    void followAnyFrame(const cdp::Session& session, const cdp::Message& event);
    /// Takes the outermost frame of a session, as `Page.getFrameTree` gave it.
    void noteFrame(const cdp::Session& session, const QJsonObject& frame);
    void setTitle(const QString& title);

    const QString& title() const { return title_; }
    /// The tab fills in `trouble` and `frameCrashed`.
    const protocol::PageState& state() const { return state_; }
    bool showsError() const { return showsError_; }
    /// Whether a navigation of the main frame to a new document has been heard.
    bool hasNavigated() const { return hasNavigated_; }

    /// Ends when the navigation has been committed or has failed.
    Task<> go(protocol::Direction direction, QString url);
    /// Ends when the page has loaded, which may be never.
    Task<> loaded();

signals:
    void changed();
    /// The main frame has a new document, or only a new address.
    void moved(bool isNewDocument);

private:
    void moveTo(const QString& url, bool isNewDocument);
    void setLoading(bool loading);
    void checkForError(const cdp::Session& session, const QJsonObject& frame);
    Task<> readError(cdp::Session session, QJsonObject frame);
    Task<> readHistory();

    cdp::Session session_;
    QString tabId_;
    QString title_;
    protocol::PageState state_;
    bool showsError_ = false;
    bool hasNavigated_ = false;

    friend TaskScope;
    TaskScope tasks_{cdp::pageClosed};
};

} // namespace baton::chromium
