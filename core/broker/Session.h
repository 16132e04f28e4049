#pragma once

#include "core/chromium/browser/Browser.h"
#include "core/chromium/gateway/PausePolicy.h"
#include "core/takeover/SessionRecord.h"

namespace baton::broker {

/// How a session of Feather's dialect was started. It is not stored, since the browser ends with the broker.
struct Profile {
    QString name;
    /// The login of that name takes on all that the session signs in to.
    bool isPersistent = false;
    QString mode;
};

/// An open session. It has a browser, except between a restart of the broker and attaching again.
class Session : public QObject {
    Q_OBJECT

public:
    Session(SessionRecord record, Profile profile);

    const SessionRecord& record() const { return record_; }
    const Profile& profile() const { return profile_; }
    const chromium::Browser::Ptr& browser() const { return browser_; }
    /// Throws, with the remedy, if there is none.
    chromium::Browser::Ptr requireBrowser() const;
    /// Whether its browser was reached at this address.
    bool isAttachedAt(const cdp::Address& address) const { return browser_ && address_ == address; }
    /// A started browser has no way in but the gateway. An attached one counts while a client comes that way.
    bool pausesAgent() const {
        return record_.kind == SessionKind::Started || (browser_ && browser_->hasClients());
    }
    /// It remembers what the agent sent before, across its connections.
    const std::shared_ptr<gateway::PausePolicy>& pausePolicy() const { return pausePolicy_; }
    const std::vector<protocol::PageView>& pages() const { return pages_; }

    /// The login that a completed handoff in a context saves, unless it names another. Empty for none.
    QString loginOf(const QString& contextId) const { return logins_.value(contextId); }
    void setLogin(const QString& contextId, const QString& name) { logins_.insert(contextId, name); }

    void adopt(chromium::Browser::Ptr browser, std::optional<cdp::Address> address);
    /// Lets go of the browser at once, without waiting for this object's deletion.
    void release();

    /// The session does not idle out while a lease lives.
    [[nodiscard]] Lease use();

signals:
    /// It has a browser, or has it back after an interruption.
    void adopted();
    void pagesChanged();
    void clientsChanged();
    void idle();
    void browserLost();

private:
    void readPages();

    SessionRecord record_;
    Profile profile_;
    chromium::Browser::Ptr browser_;
    std::optional<cdp::Address> address_;
    std::vector<protocol::PageView> pages_;
    std::shared_ptr<gateway::PausePolicy> pausePolicy_ = std::make_shared<gateway::PausePolicy>();
    QHash<QString, QString> logins_;
    int users_ = 0;
    QTimer idleTimer_;
};

} // namespace baton::broker
