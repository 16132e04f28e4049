#pragma once

#include "core/chromium/browser/Browser.h"

namespace baton::chromium {

/// Collects the sites of a sign-in: those that a tab and its popups pass through, redirects and frames
/// included, and those that set a cookie in answer to their requests. The context's other tabs do not count.
class SiteTrail : public QObject {
    Q_OBJECT

public:
    SiteTrail(Browser& browser, const QString& contextId);

    /// Follows a tab and its popups, from the next document that each loads.
    void follow(Tab& tab);
    /// Also follows the documents that a tab shows now, if it is one of those.
    void noteShown(const Tab& tab);
    /// In the order of meeting them.
    const QStringList& sites() const { return sites_; }

signals:
    void grew();

private:
    /// The browser tells of a request's addresses and of its answers' headers in two streams, each in order.
    struct Request {
        QStringList urls;
        QList<bool> setCookies;
        bool hasEnded = false;
    };

    bool isFollowed(const QString& tabId, const QString& openerId);
    void hear(const TrafficSource& source, const cdp::Envelope& event);
    void settle(const QString& requestId);
    Task<> noteFrames(cdp::Session session);
    void note(const QString& url);

    QPointer<Browser> browser_;
    QString contextId_;
    Lease following_;
    QSet<QString> tabs_;
    /// The loader ids of the documents whose requests count.
    QSet<QString> documents_;
    QHash<QString, Request> requests_;
    QStringList sites_;
};

} // namespace baton::chromium
