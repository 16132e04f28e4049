#include "core/notify/Notifier.h"

#include "core/platform/Files.h"
#include "core/errors/Language.h"
#include "core/platform/Log.h"
#include "core/platform/Random.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QRandomGenerator>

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
// A slow mail server holds a thread for minutes, which must not keep another channel or a test waiting.
constexpr int mostMailsAtOnce = 128;

OutgoingMessage letterOf(const Channel& channel, const std::vector<Notice>& notices) {
    QString all;
    for (const Notice& notice : notices)
        all += notice.id;
    return {.channel = channel, .notices = notices, .id = "msg_" + digest(all).left(24), .to = channel.to};
}

/// Up to a tenth longer, so that retries that failed together do not return together.
Duration backoffAfter(int attempts) {
    const Duration backoff = std::min(firstBackoff * (1 << std::min(attempts, 10)), longestBackoff);
    return backoff + Duration(QRandomGenerator::global()->bounded(static_cast<int>(backoff.count() / 10)));
}

/// Where a file with a mistake goes when it is replaced.
QString keptPathOf(const QString& path) {
    QString kept = path + ".broken";
    for (int number = 2; QFile::exists(kept); ++number)
        kept = path + ".broken-" + QString::number(number);
    return kept;
}

} // namespace

Notifier::Notifier(store::Database& database, const Home& home, vault::KeySource& keys, QString authorities,
                   Clock clock)
    : path_(home.notificationsFile()), authorities_(std::move(authorities)), clock_(std::move(clock)),
      takeovers_(database), outbox_(database), secrets_(home.vaultFolder("channels"), keys),
      readAt_(QFileInfo(path_).lastModified()), mailing_(mostMailsAtOnce) {
    plan_ = NotifySettings::read({});
    plan_.channels.clear();
    loadPlan();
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
    if (takeover.state.startedByPerson)
        return;
    const TimePoint now = readClock();
    enqueue(takeover, takeover.request.challenge ? Event::Code : Event::Requested, now);
    enqueue(takeover, Event::Untaken, now + plan_.untakenAfter);
}

void Notifier::noteEnded(const Takeover& takeover) {
    if (!plan_.channels.empty())
        log::orWarn([&] { outbox_.removeReminders(takeover.id); });
    if (takeover.state.status == Status::Timeout && takeover.request.notifiesAdmin())
        enqueue(takeover, Event::Timeout, readClock());
}

const NotifySettings& Notifier::plan() {
    if (const QDateTime changed = QFileInfo(path_).lastModified(); std::exchange(readAt_, changed) != changed)
        loadPlan();
    return plan_;
}

void Notifier::loadPlan() {
    try {
        adopt(NotifySettings::load(path_));
    } catch (const Error& error) {
        const QString meanwhile = plan_.channels.empty()
                                      ? "No notification is sent until the file is mended."
                                      : "The last good channels hold until the file is mended.";
        fileError_ = QStringList{error.message(), meanwhile,
                                 QString("If you save channels from the console, it is kept as %1.")
                                     .arg(QFileInfo(keptPathOf(path_)).fileName())}
                         .join(' ');
        log::warning(fileError_);
    }
}

void Notifier::replacePlan(const QJsonObject& file) {
    NotifySettings wanted = NotifySettings::read(file);
    makePrivateFolder(QFileInfo(path_).path());
    loadPlan();
    if (!fileError_.isEmpty()) {
        const QString kept = keptPathOf(path_);
        writePrivateFile(kept, readFile(path_));
        log::warning(QString("The file with the mistake has been kept as %1.").arg(kept));
    }
    writePrivateFile(path_, QJsonDocument(file).toJson());
    adopt(std::move(wanted));
}

Task<QString> Notifier::test(Channel channel) {
    Notice notice{randomId("evt"), Event::Test};
    notice.takeover.agent = "Baton";
    notice.takeover.site = "example.com";
    notice.takeover.request.reason = translated(phrase("This channel works"));
    const OutgoingMessage letter = letterOf(channel, std::vector(1, notice));
    const Outcome outcome = co_await attempt(letter);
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

void Notifier::adopt(NotifySettings plan) {
    plan_ = std::move(plan);
    fileError_.clear();
    QStringList ids;
    for (const Channel& channel : plan_.channels)
        ids << channel.id();
    // A file that an editor is saving can read as empty.
    if (!ids.isEmpty() || !links_)
        log::orWarn([&] { outbox_.removeOtherThan(ids); });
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
        if (!takeover || state.isGone ||
            (entry.event == Event::Untaken && takeover->state.status != Status::Pending)) {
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
    const Outbox::Entry first = entries.front();
    OutgoingMessage letter = letterOf(channel, notices);
    if (!first.letter.isEmpty())
        letter.id = first.letter;
    else if (channel.type == ChannelType::Webhook) // Its receiver knows a retry by the id.
        log::orWarn([&] { outbox_.bind(entries, letter.id, {}); });
    if (!first.recipients.isEmpty())
        letter.to = first.recipients;
    states_[channel.id()].sending = true;
    const Outcome outcome = co_await attempt(letter);
    // Before all else, even when stopping: those who have the mail must not get it again.
    const bool isPartial = !outcome.owed.isEmpty() && outcome.owed != channel.to;
    if (isPartial)
        log::orWarn([&] { outbox_.bind(entries, letter.id, outcome.owed); });
    const bool retries = !outcome.problem.isEmpty() && !outcome.isFinal;
    if (stopping_ && retries)
        co_return;
    const TimePoint now = readClock();
    const Duration backoff = backoffAfter(first.attempts);
    State& state = states_[channel.id()];
    state.sending = false;
    const Duration asked = std::max(intervalOf(channel), outcome.retryAfter);
    // One full mailbox does not delay the next notice to the others.
    const bool pauses = retries && !isPartial && first.recipients.isEmpty();
    state.notBefore = now + std::max(asked, pauses ? std::min(backoff, longestPause) : 0ms);
    wakeIn(state.notBefore - now);

    const auto again = std::ranges::partition(
        entries, [&](const Outbox::Entry& entry) { return !retries || now - entry.createdAt > giveUpAfter; });
    state.settled.assign(entries.begin(), again.begin());
    removeSettled(state);
    if (!again.empty())
        outbox_.postpone(Outbox::Entries(again.begin(), again.end()), now + std::max(asked, backoff));
}

Task<Outcome> Notifier::postFollowing(OutgoingMessage letter) {
    // Made on first use, because it loads the TLS libraries, which start-up can do without.
    if (!network_)
        network_ = new QNetworkAccessManager(this);
    const QString configured = letter.channel.to.first();
    if (letter.channel.type == ChannelType::Telegram)
        letter.to = QStringList(outbox_.currentChat(configured));
    const Outcome outcome = co_await post(network_, plan_, letter);
    if (outcome.movedTo.isEmpty() || stopping_)
        co_return outcome;
    log::warning(QString("Telegram's chat %1 is now %2.").arg(configured, outcome.movedTo));
    log::orWarn([&] { outbox_.noteMovedChat(configured, outcome.movedTo); });
    letter.to = QStringList(outcome.movedTo);
    co_return co_await post(network_, plan_, letter);
}

Task<Outcome> Notifier::attempt(OutgoingMessage letter) {
    const Channel channel = letter.channel;
    letter.now = clock_();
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
            outcome = co_await postFollowing(letter);
        }
    } catch (const Error& error) {
        outcome.problem = error.message();
    }
    State& state = states_[channel.id()];
    state.isGone = outcome.isGone || (state.isGone && !outcome.problem.isEmpty());
    if (outcome.isGone || !state.isGone)
        state.lastError = outcome.problem;
    if (!outcome.problem.isEmpty() && !stopping_) {
        ++failures_;
        log::warning(QString("A notification by %1 failed: %2").arg(nameOf(channel.type), outcome.problem));
    }
    co_return outcome;
}

} // namespace baton::notify
