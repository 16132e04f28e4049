#pragma once

#include "core/broker/TakeoverPages.h"
#include "core/broker/Journal.h"
#include "core/broker/Logins.h"
#include "core/broker/Queue.h"
#include "core/broker/Sessions.h"
#include "core/broker/TakeoverLogin.h"
#include "core/takeover/Rules.h"

namespace baton::broker {

/// Applies the takeover rules to the queue and to the pages. Calls that take a `Holder` are for a
/// console that has been allowed to operate; the others check their caller.
class Takeovers : public QObject {
public:
    Takeovers(store::Database& database, store::Audit& audit, Sessions& sessions, Logins& logins,
              LoginCopies& copies, vault::KeySource& keys, const Settings& settings, const Clock& clock);
    ~Takeovers() override;

    /// Reopens the stored takeovers. Call it after `Sessions::recover`.
    void recover();

    Queue& queue() { return queue_; }
    Journal& journal() { return journal_; }
    /// Null unless the takeover is open.
    TakeoverPages* pages(const QString& id) const;
    /// Its end is decided, though it is still in the queue. Every other action is refused.
    bool isEnding(const QString& id) const { return ending_.contains(id); }

    /// Open or ended. One that the caller may not see is not found.
    Takeover get(const Principal& who, const QString& id) const;
    /// The same, for the broker's own use.
    Takeover stored(const QString& id) const;
    std::optional<Takeover> byLink(const QString& secret) const { return store_.findByLink(secret); }

    /// Throws `HumanInControl` if the tab's context has a takeover.
    void requireFree(const chromium::Tab& tab) const;
    /// Throws if the tab's context has a takeover, or the queue is full.
    void checkRoom(const Principal& who, const chromium::Tab& tab) const;
    /// `agent` is the label in the queue. With a holder, it is a person's own takeover and starts active.
    Takeover open(Session& session, const chromium::Tab& tab, const QString& agent, const Request& request,
                  const std::optional<Holder>& holder = {});

    void take(const Holder& holder, const QString& id);
    void putBack(const Holder& holder, const QString& id, const QString& note = {});
    /// Puts back what another holds.
    void recall(const Principal& who, const QString& id);
    void extend(const Holder& holder, const QString& id, Duration extra);
    /// An empty name saves nothing.
    void saveAs(const Principal& who, const Holder& holder, const QString& id, const QString& name,
                const std::vector<QString>& leaveOut);
    /// To those that its login would hold.
    void addSites(const QString& id, const QStringList& sites);
    /// The holder's page, with the deadline moved as input moves it. Null for anyone else.
    chromium::Tab* touch(const Holder& holder, const QString& id);

    /// What speaks against returning control. Empty if nothing does.
    Task<QString> checkReturn(Holder holder, QString id);
    /// With `check`, it throws `Unfinished` if something does.
    Task<> completeByPerson(Holder holder, QString id, QString note, bool check);
    Task<> cancelByPerson(Holder holder, QString id, QString note);
    /// The first throws if the second would.
    void checkAnswer(const std::optional<Holder>& holder, const QString& id) const;
    Task<> completeByAnswer(std::optional<Holder> holder, QString id);
    /// Its agent has stopped waiting.
    Task<> withdraw(QString id);
    Task<> completeByApi(Principal who, QString id, QString note);
    Task<> cancelByApi(Principal who, QString id, QString note = QString());

private:
    using Rule = std::function<Verdict(const TakeoverState&)>;

    /// The takeover as the rule leaves it. Throws the refusal, in words.
    Takeover decide(const QString& id, const Rule& rule) const;
    /// If the end cannot be stored this throws, and the takeover stays open.
    Task<> end(Takeover ended);
    /// An end that no caller would repeat. It stays decided until it can be stored.
    Task<> endByItself(QString id, Verdict (Rules::*rule)(TakeoverState) const, QString note = QString());
    /// Readies the page for the agent, and saves its login. Gives the takeover to store.
    Task<Takeover> beginEnd(Takeover ended);
    void storeEnd(const Takeover& ended);
    Task<> keepPicture(QString id, PictureKind kind, Task<QByteArray> picture);
    /// For a change that the operator's work need not wait for.
    void commitIfPossible(const Takeover& takeover);
    void requeue(Takeover returned);
    void requireFreeHands(const Holder& holder, const QString& except) const;
    void attachPages(Session& session, const Takeover& takeover);
    void followPage(const QString& id);
    /// The sites of the login that it would replace, if its context has that login.
    QStringList loadedSites(const Takeover& takeover) const;

    store::TakeoverStore store_;
    store::Audit& audit_;
    Sessions& sessions_;
    Logins& logins_;
    LoginCopies& copies_;
    const Settings& settings_;
    Rules rules_;
    Queue queue_;
    Journal journal_;
    std::map<QString, LaterPtr<TakeoverPages>> pages_;
    std::map<QString, LaterPtr<TakeoverLogin>> takeoverLogins_;
    /// Their end is decided, and not yet stored. Each may have another end, which follows if this one fails.
    QHash<QString, std::function<void()>> ending_;
};

} // namespace baton::broker
