#pragma once

#include "core/broker/Session.h"
#include "core/browser/SecretFields.h"

namespace baton::broker {

/// An open takeover's hold on its browser context. It stays on one tab, and moves to another of the
/// same context if that one closes.
class Control : public QObject {
    Q_OBJECT

public:
    Control(Session& session, QString contextId, QString targetId);

    /// Looks for the tab. Call it once the signals are connected.
    void bind();
    /// Null while the browser is not attached, and once the context is gone.
    browser::Tab* tab() const { return tab_; }
    /// The tab's address, or the last one that it had.
    const QString& url() const { return url_; }

    /// Readies the page for a person.
    void admit();
    /// Lets go of every key and button.
    void releaseInput();
    /// Readies the page for the agent. It takes a moment at most, even if the page hangs.
    Task<> handBack(bool emptySecrets);
    /// Lets go of the page and the session.
    void finish();

signals:
    void tabChanged();
    void navigated();
    void contextGone();
    void finished();

private:
    void readUrl();

    QPointer<Session> session_;
    Lease use_;
    /// Keeps the page alive through `handBack`, even if the session closes first.
    browser::Browser::Ptr browser_;
    QString contextId_;
    QString targetId_;
    QString url_;
    QPointer<browser::Tab> tab_;
    std::unique_ptr<browser::SecretFields> secrets_;
    bool admitted_ = false;
};

} // namespace baton::broker
