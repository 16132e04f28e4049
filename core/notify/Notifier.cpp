#include "core/notify/Notifier.h"

#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/base/Language.h"
#include "core/base/Log.h"
#include "core/base/Random.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QNetworkAccessManager>
#include <QNetworkReply>

namespace baton::notify {
namespace {

constexpr int mostFolded = 200;
// As many as fit any message in full, since a code's link is nowhere else.
constexpr int mostCodes = 4;
// A burst that never pauses is still sent after this many times `gather`.
constexpr int longestGathering = 5;
constexpr Duration firstBackoff = 1s;
constexpr Duration longestBackoff = 15min;
// A new request waits no longer than this for a channel that has been failing.
constexpr Duration longestPause = 30s;
constexpr Duration giveUpAfter = 24h;
// Due times follow the wall clock, which can jump. Timers do not.
constexpr Duration longestSleep = 30s;

Plan readPlan(const QString& path) {
    try {
        return Plan::read(json::parseObject(readIfThere(path), "The file"));
    } catch (const Error& error) {
        throw error.in(path);
    }
}

} // namespace

Notifier::Notifier(history::Database& database, const Home& home, vault::KeySource& keys, QString authorities,
                   Clock clock)
    : path_(home.notificationsFile()), authorities_(std::move(authorities)), clock_(std::move(clock)),
      takeovers_(database), outbox_(database), secrets_(home.vaultFolder("channels"), keys),
      readAt_(QFileInfo(path_).lastModified()) {
    adopt(readPlan(path_));
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, [this] {
        try {
            pump();
        } catch (const Error& error) {
            log::warning(error.message());
            wakeIn(longestSleep);
        }
    });
}

Notifier::~Notifier() {
    stop();
}

void Notifier::stop() {
    stopping_ = true;
    timer_.stop();
    mailing_.close();
    for (QNetworkReply* reply : findChildren<QNetworkReply*>())
        reply->abort();
}

void Notifier::start(Links links) {
    links_ = std::move(links);
    wakeIn(0ms);
}

void Notifier::noteAdded(const Takeover& takeover) {
    if (takeover.progress.startedByPerson)
        return;
    const TimePoint now = readClock();
    enqueue(takeover, takeover.request.challenge ? Event::Code : Event::Requested, now);
    enqueue(takeover, Event::Untaken, now + plan_.untakenAfter);
}

void Notifier::noteEnded(const Takeover& takeover) {
    if (!plan_.channels.empty())
        log::orWarn([&] { outbox_.removeReminders(takeover.id); });
    if (takeover.progress.status == Status::Timeout && takeover.request.notifiesAdmin())
        enqueue(takeover, Event::Timeout, readClock());
}

const Plan& Notifier::plan() {
    if (const QDateTime changed = QFileInfo(path_).lastModified();
        std::exchange(readAt_, changed) != changed) {
        try {
            adopt(readPlan(path_));
        } catch (const Error& error) {
            log::warning(fileError_ = error.message());
        }
    }
    return plan_;
}

void Notifier::replacePlan(const QJsonObject& file) {
    Plan plan = Plan::read(file);
    makePrivateFolder(QFileInfo(path_).path());
    writePrivateFile(path_, QJsonDocument(file).toJson());
    adopt(std::move(plan));
}

Task<QString> Notifier::test(Channel channel) {
    Notice notice{randomId("evt"), Event::Test};
    notice.takeover.agent = "Baton";
    notice.takeover.site = "example.com";
    notice.takeover.request.reason = translated(phrase("This channel works"));
    const Outcome outcome = co_await attempt(channel, std::vector(1, notice));
    co_return outcome.problem;
}

TimePoint Notifier::readClock() {
    const TimePoint now = clock_();
    if (const Duration step = std::exchange(lastReading_, now) - now; step > 0ms) {
        for (State& state : states_)
            state.notBefore -= step;
        log::orWarn([&] { outbox_.bringForward(step); });
    }
    return now;
}

void Notifier::adopt(Plan plan) {
    plan_ = std::move(plan);
    fileError_.clear();
    QStringList ids;
    for (const Channel& channel : plan_.channels)
        ids << channel.id();
    // A file that an editor is saving can read as empty.
    if (!ids.isEmpty() || !links_)
        outbox_.removeOtherThan(ids);
    wakeIn(0ms);
}

void Notifier::removeSettled(State& state) {
    outbox_.remove(state.settled);
    state.settled.clear();
}

void Notifier::enqueue(const Takeover& takeover, Event event, TimePoint dueAt) {
    // A place that is named twice is told once.
    QSet<QString> ids;
    for (const Channel& channel : plan().channels)
        if (channel.wants(event, takeover.request.urgency))
            ids << channel.id();
    for (const QString& id : ids) {
        log::orWarn([&] { outbox_.add(id, event, takeover.id, dueAt); });
        wakeIn(dueAt - clock_() + plan_.gather);
    }
}

void Notifier::wakeIn(Duration delay) {
    delay = std::clamp(delay, 0ms, longestSleep);
    if (links_ && !stopping_ && (!timer_.isActive() || timer_.remainingTimeAsDuration() > delay))
        timer_.start(delay);
}

void Notifier::pump() {
    for (const Channel& channel : std::vector(plan().channels))
        if (const auto next = serve(channel))
            wakeIn(std::max(*next - clock_(), 10ms));
}

std::optional<TimePoint> Notifier::serve(const Channel& channel) {
    State& state = states_[channel.id()];
    removeSettled(state);
    const TimePoint now = readClock();
    const auto next = outbox_.nextDue(channel.id());
    if (state.sending || !next)
        return std::nullopt;
    if (const TimePoint earliest = std::max(*next, state.notBefore); earliest > now)
        return earliest;
    const Outbox::Entries due = outbox_.due(channel.id(), now, mostFolded);
    const TimePoint ripe = std::min(due.back().createdAt + plan_.gather,
                                    due.front().createdAt + longestGathering * plan_.gather);
    if (ripe > now)
        return ripe;

    Outbox::Entries sent;
    Outbox::Entries stale;
    std::vector<Notice> notices;
    int codes = 0;
    for (const Outbox::Entry& entry : due) {
        const auto takeover = takeovers_.find(entry.takeoverId);
        if (!takeover || (entry.event == Event::Untaken && takeover->progress.status != Status::Pending)) {
            stale.push_back(entry);
        } else if (entry.event != Event::Code || ++codes <= mostCodes) {
            sent.push_back(entry);
            // Codes come first.
            notices.insert(entry.event == Event::Code ? notices.begin() + codes - 1 : notices.end(),
                           Notice{entry.id, entry.event, *takeover, links_(*takeover)});
        }
    }
    outbox_.remove(stale);

    if (!sent.empty())
        detach(send(channel, sent, notices), [](const Error& error) { log::warning(error.message()); });
    return now;
}

Task<> Notifier::send(Channel channel, Outbox::Entries entries, std::vector<Notice> notices) {
    states_[channel.id()].sending = true;
    const Outcome outcome = co_await attempt(channel, notices);
    if (stopping_ && !outcome.problem.isEmpty())
        co_return;
    const TimePoint now = readClock();
    const Duration backoff =
        std::min(firstBackoff * (1 << std::min(entries.front().attempts, 10)), longestBackoff);
    const bool retries = !outcome.problem.isEmpty() && !outcome.isFinal;
    State& state = states_[channel.id()];
    state.sending = false;
    const Duration asked = std::max(intervalOf(channel), outcome.retryAfter);
    state.notBefore = now + std::max(asked, retries ? std::min(backoff, longestPause) : 0ms);
    wakeIn(state.notBefore - now);

    const auto again = std::ranges::partition(
        entries, [&](const Outbox::Entry& entry) { return !retries || now - entry.createdAt > giveUpAfter; });
    state.settled.assign(entries.begin(), again.begin());
    removeSettled(state);
    if (!again.empty())
        outbox_.postpone(Outbox::Entries(again.begin(), again.end()), now + std::max(asked, backoff));
}

Task<Outcome> Notifier::attempt(Channel channel, std::vector<Notice> notices) {
    Letter letter{channel, notices, QString(), clock_()};
    const bool isMail = channel.type == ChannelType::Email;
    Outcome outcome;
    try {
        if (!isMail || !plan_.mail.user.isEmpty())
            letter.secret = co_await secrets_.of(channel);
        if (isMail) {
            const auto mailed =
                mailing_.run(std::bind_front(mail, plan_.mail, letter, authorities_, std::cref(stopping_)));
            outcome = co_await mailed;
        } else {
            // Made on first use, because it loads the TLS libraries, which start-up can do without.
            if (!network_)
                network_ = new QNetworkAccessManager(this);
            outcome = co_await post(network_, plan_, letter);
        }
    } catch (const Error& error) {
        outcome.problem = error.message();
    }
    states_[channel.id()].lastError = outcome.problem;
    if (!outcome.problem.isEmpty() && !stopping_) {
        ++failures_;
        log::warning(QString("A notification by %1 failed: %2").arg(nameOf(channel.type), outcome.problem));
    }
    co_return outcome;
}

} // namespace baton::notify
