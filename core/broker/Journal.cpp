#include "core/broker/Journal.h"

#include "core/base/Limits.h"
#include "core/base/Log.h"

#include <QPointer>

namespace baton::broker {

Journal::Journal(history::Database& database, Queue& queue, Clock clock)
    : store_(database), queue_(queue), clock_(std::move(clock)) {}

ChatMessage Journal::say(const QString& takeoverId, Sender from, const QString& name, const QString& text) {
    if (text.trimmed().isEmpty() || text.size() > limits::longText)
        throw Error::invalid("text", QString("must be 1 to %1 characters").arg(limits::longText));
    if (!queue_.find(takeoverId))
        throw Error(ErrorCode::Conflict, "The takeover has ended, so nobody would read this.");
    const ChatMessage message{store_.messageCount(takeoverId) + 1, clock_(), from, name, text};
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
    try {
        const Step last = store_.lastStep(takeoverId).value_or(Step());
        const bool replaces = details.contains(u"id") && details[u"id"] == last.details[u"id"];
        const Step step =
            replaces ? Step{last.number, last.at, details} : Step{last.number + 1, clock_(), details};
        if (step.number > limits::steps)
            return;
        store_.add(takeoverId, step);
        emit recorded(takeoverId, step);
    } catch (const Error& error) {
        log::warning(error.message());
    }
}

void Journal::keep(const QString& takeoverId, PictureKind kind, const QByteArray& data) {
    const auto pictures = store_.pictures(takeoverId);
    if (kind == PictureKind::Screenshot &&
        std::ranges::count(pictures, kind, &KeptPicture::kind) >= limits::screenshots)
        throw Error(ErrorCode::TooMany,
                    QString("A takeover can have at most %1 screenshots.").arg(limits::screenshots));
    if (!data.isEmpty())
        store_.add(takeoverId, KeptPicture{static_cast<int>(pictures.size()) + 1, clock_(), kind, data});
}

} // namespace baton::broker
