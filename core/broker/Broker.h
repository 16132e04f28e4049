#pragma once

#include "core/broker/History.h"
#include "core/broker/ConsoleGrace.h"
#include "core/broker/CodeRelay.h"
#include "core/broker/Sessions.h"
#include "core/broker/SignIns.h"
#include "core/broker/Takeovers.h"
#include "core/broker/Tokens.h"
#include "core/broker/AgentGrace.h"
#include "core/chromium/browser/PageChoice.h"
#include "core/chromium/drive/Page.h"
#include "core/notify/Notifier.h"

namespace baton::broker {

struct Ask {
    SessionName session;
    /// Attaches this browser under the session's id, unless it is attached already.
    std::optional<cdp::Address> address;
    chromium::PageChoice page;
    Request request;
};

struct Asked {
    Takeover takeover;
    /// False if the same request was already open.
    bool isNew = true;
};

/// Whether a request is the open one again.
bool repeats(const Takeover& open, const Session& session, const Request& request);

/// The service without its APIs: its parts, and the operations that span them. It lives on one thread,
/// until that thread's event loop has ended, because coroutines in flight refer to it.
class Broker {
public:
    /// Picks up where the last broker of this home left off.
    Broker(const Home& home, Settings settings, Clock clock);

    const Settings& settings() const { return settings_; }
    TimePoint now() const { return clock_(); }
    /// Nobody outside may hear of a change before this resolves.
    Deferred<> synced() { return database_.synced(); }
    Tokens& tokens() { return tokens_; }
    Sessions& sessions() { return sessions_; }
    Takeovers& takeovers() { return takeovers_; }
    Logins& logins() { return logins_; }
    LoginCopies& loginCopies() { return copies_; }
    SignIns& signIns() { return signIns_; }
    ConsoleGrace& consoleGrace() { return consoleGrace_; }
    CodeRelay& codes() { return codes_; }
    History& history() { return history_; }
    store::Audit& audit() { return audit_; }
    notify::Notifier& notifier() { return notifier_; }
    /// For a request that gives none.
    Urgency defaultUrgency() { return notifier_.plan().defaultUrgency; }

    /// A tab for an agent to act on, for as long as no person has it and `caller` lives.
    drive::Page pageFor(Session& session, chromium::Tab& tab, Duration timeout,
                        const QPointer<QObject>& caller);

    /// A request that fails leaves no session behind.
    Task<Asked> ask(Principal who, Ask ask);
    /// A person steps in, with no request from the agent.
    Task<Takeover> takeOver(Principal who, Holder holder, QString sessionKey, QString pageId);
    /// Ends when the session's takeovers have been cancelled. Gives the reason if a login could
    /// not be written back.
    Task<QString> closeSession(Principal who, QString sessionKey);
    /// The same, on the broker's own account. `problem` says why.
    Task<QString> close(QPointer<Session> session, QString problem);
    /// Writes every login back, and closes the sessions whose browsers cannot outlive the broker, so that
    /// their agents hear of it.
    Task<> closeStartedSessions();
    /// Ends what waits on other threads, before this one's event loop ends.
    void stopBackgroundWork();

private:
    Task<chromium::Browser::Ptr> browserFor(Principal who, Ask ask);
    Session* sessionFor(const Principal& who, const Ask& ask, const chromium::Browser::Ptr& browser);

    Settings settings_;
    Clock clock_;
    store::Database database_;
    store::Audit audit_{database_, clock_};
    Tokens tokens_;
    std::unique_ptr<vault::KeySource> keys_;
    Logins logins_;
    Sessions sessions_;
    LoginCopies copies_{database_, logins_, sessions_, clock_};
    Takeovers takeovers_;
    SignIns signIns_;
    ConsoleGrace consoleGrace_;
    notify::Notifier notifier_;
    History history_{database_, audit_, takeovers_.queue(), settings_, clock_};
    CodeRelay codes_{takeovers_};
    AgentGrace agentGrace_{takeovers_, settings_.agentGrace};
};

} // namespace baton::broker
