#include "core/broker/Journal.h"

#include "core/types/Limits.h"
#include "core/platform/Log.h"
#include "core/net/Urls.h"
#include "core/broker/Permissions.h"

#include <QPointer>

namespace baton::broker {
namespace {

constexpr Duration erasingTime = 5s;

} // namespace

Journal::Journal(store::Database& database, store::Audit& audit, vault::KeySource& keys, Queue& queue,
                 Clock clock)
    : store_(database, keys, clock), audit_(audit), queue_(queue), clock_(std::move(clock)) {
    connect(&queue, &Queue::changed, this, &Journal::follow);
}

ChatMessage Journal::say(const QString& takeoverId, Sender from, const QString& name, const QString& text) {
    if (text.trimmed().isEmpty() || text.size() > limits::longText)
        throw Error::invalid("text", QString("must be 1 to %1 characters").arg(limits::longText));
    if (!queue_.find(takeoverId))
        throw Error(ErrorCode::Conflict, "The takeover has ended, so nobody would read this.");
    const ChatMessage message{store_.lastMessage(takeoverId) + 1, clock_(), from, name, text};
    if (message.number > limits::messages)
        throw Error(ErrorCode::TooMany,
                    QString("A takeover can have at most %1 messages.").arg(limits::messages));
    store_.add(takeoverId, message);
    emit said(takeoverId, message);
    if (from == Sender::Agent)
        queue_.annotate(takeoverId, [](Takeover& open) { ++open.messages; });
    return message;
}

Deferred<> Journal::whenSaid(const QString& takeoverId, Duration patience, QObject* caller) {
    auto* waiting = new QObject(caller);
    connect(this, &Journal::said, waiting, [takeoverId, waiting](const QString& id) {
        if (id == takeoverId)
            waiting->deleteLater();
    });
    return queue_.whenEnded(takeoverId, patience, waiting);
}

void Journal::record(const QString& takeoverId, const QJsonObject& details) {
    const Takeover* open = queue_.find(takeoverId);
    if (!open)
        return;
    Recording& recording = recordings_[takeoverId];
    recording.seat = open->state.seat;
    log::orWarn([&] {
        if (details[u"type"] == "masked")
            storeHidden(takeoverId, recording, recording.typed.hideField(details[u"id"].toString()));
        else
            addStep(takeoverId, recording, details);
    });
}

bool Journal::isKeepable(const QString& takeoverId, int step) const {
    const auto found = recordings_.find(takeoverId);
    return found != recordings_.end() && found->second.typed.isOffered(step);
}

void Journal::keepValue(const Holder& holder, const QString& takeoverId, int step, bool keep) {
    const Takeover* held = queue_.heldBy(holder.seat);
    if (!held || held->id != takeoverId)
        throw Error(ErrorCode::Conflict, "Only the operator in control of this request can do that.",
                    "Take the request first.");
    Recording& recording = recordings_[takeoverId];
    store(takeoverId, recording, recording.typed.keep(step, keep));
    if (!keep)
        store_.eraseReplaced();
}

QString Journal::storableUrl(const QString& takeoverId, const QString& url) const {
    const auto found = recordings_.find(takeoverId);
    return found == recordings_.end() ? withoutSecrets(url) : found->second.typed.masked(withoutSecrets(url));
}

void Journal::keep(const QString& takeoverId, PictureKind kind, const QByteArray& data) {
    const auto pictures = store_.pictures(takeoverId);
    if (kind == PictureKind::Screenshot &&
        std::ranges::count(pictures, kind, &KeptPicture::kind) >= limits::screenshots)
        throw Error(ErrorCode::TooMany,
                    QString("A takeover can have at most %1 screenshots.").arg(limits::screenshots));
    if (data.isEmpty())
        return;
    store_.add(takeoverId,
               KeptPicture{pictures.empty() ? 1 : pictures.back().number + 1, clock_(), kind, data});
    emit pictured(takeoverId);
}

Task<> Journal::erase(Principal who, Takeover takeover) {
    require(who, Action::UseRecording, takeover);
    const Deferred<> gone = store_.erase(takeover.id);
    if (const auto found = recordings_.find(takeover.id); found != recordings_.end()) {
        found->second.last = {};
        found->second.typed.forgetSteps();
    }
    audit_.note(who.name, store::AuditAction::Deleted, "recording", takeover.id);
    emit erased(takeover.id);
    co_await gone.resolveAfter(erasingTime).settled();
}

void Journal::addStep(const QString& takeoverId, Recording& recording, const QJsonObject& details) {
    const Step last = recording.last;
    const bool replaces = details.contains(u"id") && details[u"id"] == last.details[u"id"];
    if (!replaces && last.details.contains(u"secret"))
        storeHidden(takeoverId, recording, recording.typed.hideCopiesOfPasswords());
    const int number = replaces ? last.number : std::max(last.number, store_.lastStep(takeoverId)) + 1;
    if (number > limits::steps)
        return;
    const Step step =
        recording.typed.add({number, replaces ? last.at : clock_(), details}, !recording.seat.empty());
    // Typing on in a field whose value is not kept changes nothing.
    if (!replaces || step.details != last.details)
        store(takeoverId, recording, step);
}

void Journal::store(const QString& takeoverId, Recording& recording, const Step& step) {
    store_.add(takeoverId, step);
    if (step.number >= recording.last.number)
        recording.last = step;
    emit recorded(takeoverId, step);
}

void Journal::storeHidden(const QString& takeoverId, Recording& recording, const std::vector<Step>& steps) {
    for (const Step& step : steps)
        store(takeoverId, recording, step);
    if (!steps.empty())
        store_.eraseReplaced();
}

void Journal::follow(const Takeover& takeover) {
    const auto found = recordings_.find(takeover.id);
    if (found == recordings_.end())
        return;
    Recording& recording = found->second;
    const bool hasEnded = !isOpen(takeover.state.status);
    if (!hasEnded && recording.seat == takeover.state.seat)
        return;
    log::orWarn([&] { storeHidden(takeover.id, recording, recording.typed.hideCopiesOfPasswords()); });
    recording.seat = takeover.state.seat;
    recording.typed.stopOffering();
    // The next operator's typing starts a step of its own.
    recording.last.details.remove(u"id");
    if (hasEnded)
        recordings_.erase(found);
}

} // namespace baton::broker
