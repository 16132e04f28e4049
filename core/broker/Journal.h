#pragma once

#include "core/base/Async.h"
#include "core/broker/Queue.h"
#include "core/history/JournalStore.h"

namespace baton::broker {

/// What is kept with a takeover as it goes: chat, steps and pictures. Callers have checked who may see it.
class Journal : public QObject {
    Q_OBJECT

public:
    Journal(history::Database& database, Queue& queue, Clock clock);

    const history::JournalStore& kept() const { return store_; }

    /// Throws unless the takeover is open.
    ChatMessage say(const QString& takeoverId, Sender from, const QString& name, const QString& text);
    /// Resolves at the next message, when the takeover is not open, when the time is up, or when `caller` is
    /// destroyed.
    Deferred<> whenSaid(const QString& takeoverId, Duration patience, QObject* caller);

    /// A step with the `id` of the last one replaces it. It never throws: the operator's work comes first.
    void record(const QString& takeoverId, const QJsonObject& details);
    /// Throws past the limit on screenshots.
    void keep(const QString& takeoverId, PictureKind kind, const QByteArray& data);

signals:
    void said(const QString& takeoverId, const baton::ChatMessage& message);
    void recorded(const QString& takeoverId, const baton::Step& step);

private:
    history::JournalStore store_;
    Queue& queue_;
    Clock clock_;
};

} // namespace baton::broker
