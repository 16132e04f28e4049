#pragma once

#include "core/async/Task.h"
#include "core/broker/Queue.h"
#include "core/broker/TypedValues.h"
#include "core/store/sqlite/Audit.h"
#include "core/store/sqlite/JournalStore.h"
#include "core/takeover/Principal.h"

namespace baton::broker {

/// What is kept with a takeover as it goes: chat, steps and pictures. Callers have checked who may see it.
class Journal : public QObject {
    Q_OBJECT

public:
    Journal(store::Database& database, store::Audit& audit, vault::KeySource& keys, Queue& queue,
            Clock clock);

    const store::JournalStore& kept() const { return store_; }
    /// Await it before reading what is kept. It never throws.
    Deferred<> unlock(const QString& takeoverId) { return store_.unlock(takeoverId); }

    /// Throws unless the takeover is open.
    ChatMessage say(const QString& takeoverId, Sender from, const QString& name, const QString& text);
    /// Resolves at the next message, when the takeover is not open, when the time is up, or when `caller` is
    /// destroyed.
    Deferred<> whenSaid(const QString& takeoverId, Duration patience, QObject* caller);

    /// Takes what recorder.js reports. A step with the `id` of the last one replaces it. It never throws: the
    /// operator's work comes first.
    void record(const QString& takeoverId, const QJsonObject& details);
    /// Whether the holder can tick and untick this step.
    bool isKeepable(const QString& takeoverId, int step) const;
    /// The holder's tick. It throws for anyone else.
    void keepValue(const Holder& holder, const QString& takeoverId, int step, bool keep);
    /// The address as it may be stored: without secrets, and without what was typed in this takeover.
    QString storableUrl(const QString& takeoverId, const QString& url) const;

    /// Throws past the limit on screenshots.
    void keep(const QString& takeoverId, PictureKind kind, const QByteArray& data);

    /// Erases the steps, pictures and chat so far, if `who` may. It ends when no copy is left on disk, or
    /// after some seconds if another reader of the database holds that up.
    Task<> erase(Principal who, Takeover takeover);

signals:
    void said(const QString& takeoverId, const baton::ChatMessage& message);
    void recorded(const QString& takeoverId, const baton::Step& step);
    void pictured(const QString& takeoverId);
    void erased(const QString& takeoverId);

private:
    /// Of an open takeover that has steps.
    struct Recording {
        /// As it is kept.
        Step last;
        /// The seat whose typing is offered for a tick.
        std::string seat;
        TypedValues typed;
    };

    void addStep(const QString& takeoverId, Recording& recording, const QJsonObject& details);
    void store(const QString& takeoverId, Recording& recording, const Step& step);
    void storeHidden(const QString& takeoverId, Recording& recording, const std::vector<Step>& steps);
    void follow(const Takeover& takeover);

    store::JournalStore store_;
    store::Audit& audit_;
    Queue& queue_;
    Clock clock_;
    std::map<QString, Recording> recordings_;
};

} // namespace baton::broker
