#pragma once

#include "core/async/Ownership.h"
#include "core/chromium/cdp/Connection.h"

#include <QElapsedTimer>

#include <map>

namespace baton::chromium {

class Browser;
class Tab;

/// Follows the navigations of one tab that have led to no document: those that still wait, and links to
/// applications, such as `mailto:`. For such a link the browser shows a dialog that takes all input, which
/// this class cancels. The tab owns it.
class NavigationAttempts : public QObject {
    Q_OBJECT

public:
    NavigationAttempts(Browser& browser, Tab& tab);
    static NavigationAttempts& of(const Tab& tab);

    /// The last link to an application since the page was loaded. Empty if there was none.
    const QString& appLink() const { return appLink_; }
    /// Takes a link that has been stopped before it reached the browser.
    void noteAppLink(const QString& url);
    /// The address that the main frame has set out for and not yet reached. Empty if there is none.
    QString pendingUrl() const;
    Duration pendingFor() const { return Duration(sinceStart_.elapsed()); }

    /// While the lease lives, dialogs are cancelled even where a person at the browser's window could answer.
    [[nodiscard]] Lease admitOperator();

signals:
    void appLinkChanged();
    void pendingChanged();

private:
    void handle(const cdp::Message& event);
    void endAttempt(const QString& frameId);
    void followAppLink(const QString& url);
    bool mayShowDialog() const;
    Task<> lookForRedirect();
    Task<> cancelDialog();

    QPointer<Browser> browser_;
    Tab& tab_;
    /// By frame.
    std::map<QString, QString> pending_;
    QElapsedTimer sinceStart_;
    QString appLink_;
    /// The link is on its way to a new tab, which will take it from here.
    bool isForNewTab_ = false;
    /// How many links to applications the whole browser had met when this tab last asked.
    int linksInBrowser_ = 0;
    bool isLeftToPerson_ = false;
    bool isCancelling_ = false;
    Duration rest_{};
    int operators_ = 0;

    friend TaskScope;
    TaskScope tasks_{cdp::pageClosed};
};

} // namespace baton::chromium
