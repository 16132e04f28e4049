#pragma once

#include "core/platform/Random.h"
#include "core/broker/BrowserPool.h"
#include "core/broker/SealedAddresses.h"
#include "core/broker/Session.h"
#include "core/chromium/storage/StorageTransfer.h"
#include "core/store/sqlite/SessionStore.h"
#include "core/takeover/Principal.h"

namespace baton::broker {

/// How a caller names a session. The agent's label only breaks a tie between sessions of one id.
struct SessionName {
    QString agent;
    QString id;
};

/// Who a new session is for.
struct SessionOrder {
    /// Puts a state into a tab's context. It is given the key of the session that is being opened.
    using Fill =
        std::function<Task<chromium::Restored>(QString, chromium::Browser::Ptr, QPointer<chromium::Tab>)>;

    Principal who;
    /// An empty id gets a random one.
    SessionName name;
    std::optional<Duration> idleTimeout;
    /// For the browser's default context.
    Fill fill;
    Profile profile;
    QString key = randomId("ses");
};

struct Opened {
    SessionRecord session;
    std::optional<chromium::Restored> restored;
};

/// The open sessions. One that a token may not use looks to it like one that does not exist.
class Sessions : public QObject {
    Q_OBJECT

public:
    Sessions(store::Database& database, const Settings& settings, const Home& home, vault::KeySource& keys,
             Clock clock);
    ~Sessions() override;

    /// Reopens the stored sessions. Those whose browser died with the last broker are closed.
    void recover();

    /// Opens `url`, unless it is empty.
    Task<Opened> start(SessionOrder order, chromium::LaunchOptions options, QString url);
    Task<Opened> attach(SessionOrder order, cdp::Address address);
    /// Puts an address that may hold credentials into the vault. With no keychain it stays in memory.
    Task<> seal(QString key, cdp::Address address);
    /// Makes a session of a browser that `pool` has given.
    Session& add(const SessionOrder& order, chromium::Browser::Ptr browser,
                 std::optional<cdp::Address> address);
    /// `problem` says why, unless somebody asked for it.
    void close(Session& session, const QString& problem = {});

    Session* find(const Principal& who, const SessionName& name) const;
    Session* byKey(const QString& key) const;
    /// Throws `NotFound`.
    Session& get(const Principal& who, const QString& key) const;
    /// Throws `NotFound`, or `Conflict` if it is closed.
    Session& open(const Principal& who, const SessionName& name) const;
    /// Open or closed. Throws `NotFound`.
    SessionRecord record(const Principal& who, const SessionName& name) const;
    std::optional<SessionRecord> byLink(const QString& secret) const { return store_.findByLink(secret); }
    /// The oldest first.
    std::vector<Session*> list(const Principal& who) const;
    std::vector<Session*> all() const { return list({.role = Role::Admin}); }

    BrowserPool& pool() { return pool_; }

signals:
    /// It is for the listener to close it.
    void idle(baton::broker::Session* session);
    void changed(const baton::broker::Session& session);
    void closed(const baton::broker::Session& session, const QString& problem);

private:
    Session& track(const SessionRecord& record, const Profile& profile = {});
    Task<> attachAgain(QPointer<Session> session);

    store::SessionStore store_;
    const Settings& settings_;
    Clock clock_;
    SealedAddresses addresses_;
    BrowserPool pool_;
    std::map<QString, LaterPtr<Session>> open_;
    QMultiHash<QString, Session*> byId_;
};

} // namespace baton::broker
