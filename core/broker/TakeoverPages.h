#pragma once

#include "core/chromium/assist/TabAssist.h"
#include "core/broker/Session.h"
#include "core/chromium/tab/ConditionWatch.h"
#include "core/chromium/browser/ContextTabs.h"
#include "core/takeover/Takeover.h"
#include "core/vault/StorageState.h"

namespace baton::broker {

/// An open takeover's hold on its browser context. The operator sees the tab in front. The request's
/// condition, final address and login are those of the agent's own tab.
class TakeoverPages : public QObject {
    Q_OBJECT

public:
    TakeoverPages(Session& session, const Takeover& takeover);

    /// Looks for the tab. Call it once the signals are connected.
    void bind();
    /// Waits out an interruption of the browser.
    Task<> settled() const;
    /// Both are null while the browser is not attached, and `tabs` also while it is interrupted.
    const chromium::Browser::Ptr& browser() const { return browser_; }
    chromium::ContextTabs* tabs() const { return tabs_.get(); }
    /// The tab in front. It is also null once the context is gone.
    chromium::Tab* tab() const { return tabs_ ? tabs_->front() : nullptr; }
    /// Null until a person has been admitted.
    assist::TabAssist* assistIn(const QString& tabId) const;
    /// The address of the agent's tab, or the last one that it had.
    const QString& url() const { return url_; }

    /// Readies the page for a person.
    void admit();
    /// The operator has gone, so their secret fields are emptied. A person at the browser's own window gets
    /// its own pickers and clipboard back.
    void dismiss();
    /// Lets go of every key and button.
    void releaseInput();
    /// Readies the page for the agent. It takes a few seconds at most, even if the page hangs.
    Task<> handBack(bool emptySecrets);
    /// A JPEG of the tab in front, as `handBack` has left it. Empty if it would show a secret, or is slow to
    /// come.
    Task<QByteArray> lastPicture(bool mayBeFromTheCast);
    /// Lets go of the page and the session.
    void finish();

signals:
    void tabChanged();
    void tabsChanged();
    void navigated();
    void hinted(const baton::protocol::Hint& hint);
    void stepped(const QJsonObject& details);
    void contextGone();
    void conditionMet();
    void bannerPressed();
    void finished();

private:
    struct Equipment {
        std::unique_ptr<assist::PageScript> banner;
        std::unique_ptr<assist::TabAssist> assist;
        /// For a person at the browser's own window, who needs no console.
        std::unique_ptr<assist::PageScript> windowScript;
        std::unique_ptr<assist::SecretFields> windowSecrets;
    };

    chromium::Tab* home() const { return tabs_ ? tabs_->home() : nullptr; }
    void suspend();
    Task<> dismissLater();
    void followHome();
    void equip(chromium::Tab* tab);
    void notePasswordsOf(const assist::SecretFields& fields);
    std::vector<assist::SecretFields*> secretFields() const;
    Task<> inputHandled();
    Task<> emptyAfterInput();
    void readUrl();

    QPointer<Session> session_;
    Lease use_;
    /// Keeps the page alive through `handBack`, even if the session closes first.
    chromium::Browser::Ptr browser_;
    QString contextId_;
    QString targetId_;
    /// The tab that was in front when the browser was interrupted.
    QString frontId_;
    std::optional<Condition> resumeOn_;
    bool isSignIn_;
    bool isChallenge_;
    std::vector<Locator> recordValues_;
    /// Empty for no banner.
    QString bannerText_;
    LaterPtr<chromium::ConditionWatch> watch_;
    QString url_;
    LaterPtr<chromium::ContextTabs> tabs_;
    /// By tab.
    std::map<QString, Equipment> equipment_;
    bool admitted_ = false;
};

} // namespace baton::broker
