#pragma once

#include "core/platform/Home.h"
#include "core/async/Workers.h"
#include "core/store/sqlite/TakeoverStore.h"
#include "core/notify/Delivery.h"
#include "core/notify/Outbox.h"
#include "core/notify/Secrets.h"

#include <QDateTime>

namespace baton::notify {

/// Tells the channels of takeovers. Noting one is a row in the outbox; all else happens later, one message at
/// a time for each channel. A crash can repeat a message, and never loses one.
class Notifier : public QObject {
public:
    /// The link for a notice.
    using Links = std::function<QString(const Takeover&)>;

    Notifier(store::Database& database, const Home& home, vault::KeySource& keys, QString authorities,
             Clock clock);
    ~Notifier() override;

    /// Nothing is sent until then.
    void start(Links links);
    /// Gives up the messages that are on their way. They stay in the outbox.
    void stop();

    /// Neither throws: the takeover comes first.
    void noteAdded(const Takeover& takeover);
    void noteEnded(const Takeover& takeover);

    /// It follows the file. While that is bad, the last good plan holds, or one with no channels, and
    /// `fileError` says why.
    const NotifySettings& plan();
    const QString& fileError() const { return fileError_; }
    /// A bad file is kept under another name.
    void replacePlan(const QJsonObject& file);
    Secrets& secrets() { return secrets_; }

    /// Sends at once, and gives the problem, if any.
    Task<QString> test(Channel channel);
    /// Empty if the last attempt worked.
    QString lastError(const Channel& channel) const { return states_.value(channel.id()).lastError; }
    int waiting() const { return outbox_.waiting(clock_()); }
    int failures() const { return failures_; }

private:
    struct State {
        bool sending = false;
        TimePoint notBefore;
        QString lastError;
        /// Its notices are dropped until a test succeeds.
        bool isGone = false;
        /// Done with, and still in the outbox if the database could not be written.
        Outbox::Entries settled;
    };

    /// If the clock has been set back, this moves all that waits back with it.
    TimePoint readClock();
    void loadPlan();
    void adopt(NotifySettings plan);
    void enqueue(const Takeover& takeover, Event event, TimePoint dueAt);
    void removeSettled(State& state);
    void wakeIn(Duration delay);
    void pump();
    /// When to look at the channel again.
    std::optional<TimePoint> serve(const Channel& channel);
    Task<> send(Channel channel, Outbox::Entries entries, std::vector<Notice> notices);
    Task<Outcome> attempt(OutgoingMessage letter);
    /// It follows a Telegram group to its new id.
    Task<Outcome> postFollowing(OutgoingMessage letter);

    QString path_;
    QString authorities_;
    Clock clock_;
    TimePoint lastReading_;
    store::TakeoverStore takeovers_;
    Outbox outbox_;
    Secrets secrets_;
    Links links_;
    NotifySettings plan_;
    QDateTime readAt_;
    QString fileError_;
    QHash<QString, State> states_;
    int failures_ = 0;
    QTimer timer_;
    QNetworkAccessManager* network_ = nullptr;
    std::atomic_bool stopping_ = false;
    Workers mailing_;
};

} // namespace baton::notify
