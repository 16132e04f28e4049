#pragma once

#include "core/broker/LoginCopies.h"
#include "core/broker/TakeoverPages.h"

namespace baton::broker {

/// The login that an open takeover may end by saving: it finds the sites, and does the saving.
class TakeoverLogin : public QObject {
    Q_OBJECT

public:
    /// `pages` must outlive it.
    TakeoverLogin(TakeoverPages& pages, LoginCopies& copies, const Takeover& takeover);

    /// Takes each new state of the takeover, and starts to follow its tab once somebody may sign in there.
    void review(const Takeover& takeover);
    /// Call it when the end is decided. If the page does not show the sign-in that was asked for, no login is
    /// replaced, and a request of the login route counts as cancelled.
    Task<Takeover> verify(Takeover ended);
    /// Call it once the page is ready for the agent. It saves the login if that was asked for, and gives the
    /// reason if that fails.
    Task<Message> conclude(Takeover ended);

    /// The sites that the sign-in has passed through so far.
    QStringList sites() const { return trail_ ? trail_->sites() : QStringList(); }

signals:
    void sitesMet(const QStringList& sites);

private:
    void followTabs();
    Task<> save(Takeover ended);

    TakeoverPages& pages_;
    LoginCopies& copies_;
    QString contextId_;
    bool isWanted_ = false;
    bool isUnproven_ = false;
    /// The tab that is followed. It is another object after an interruption of the browser.
    QPointer<page::Tab> home_;
    QString homeId_;
    QString homeOpenerId_;
    LaterPtr<page::SiteTrail> trail_;
    /// Keeps half of a sign-in out of the context's other logins.
    Lease hold_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::broker
