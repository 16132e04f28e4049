#pragma once

#include "core/store/sqlite/PlaintextMigration.h"
#include "core/store/sqlite/WaitingEntries.h"
#include "core/takeover/Journal.h"

namespace baton::store {

/// What a read does with an entry whose key is missing, or that has been changed.
enum class IfUnreadable { Fail, Skip };

/// The chat, steps and pictures of takeovers. They reach the disk only sealed, and wait in memory while there
/// is no key. Lists have the oldest first.
class JournalStore {
public:
    JournalStore(Database& database, vault::KeySource& source, Clock clock);

    const JournalKeys& keys() const { return keys_; }
    /// Await it before reading: it fetches the keys of the takeover's entries. It never throws.
    Deferred<> unlock(const QString& takeoverId);

    void add(const QString& takeoverId, const ChatMessage& message);
    /// Replaces the step of that number, if there is one.
    void add(const QString& takeoverId, const Step& step);
    void add(const QString& takeoverId, const KeptPicture& picture);
    /// They are gone when this returns, and the result resolves when no copy is left in the database's files.
    Deferred<> erase(const QString& takeoverId);
    /// Removes the copies that the database's log has of replaced steps.
    void eraseReplaced() { log_.truncate(); }

    std::vector<ChatMessage> messages(const QString& takeoverId, int after,
                                      IfUnreadable policy = IfUnreadable::Fail) const;
    std::vector<Step> steps(const QString& takeoverId, IfUnreadable policy = IfUnreadable::Fail) const;
    std::optional<KeptPicture> picture(const QString& takeoverId, int number) const;

    // These need no key.
    std::vector<KeptPicture> pictures(const QString& takeoverId) const;
    int messageCount(const QString& takeoverId, Sender from) const;
    bool hasMessagesAfter(const QString& takeoverId, int number) const;
    /// The highest numbers so far, or 0.
    int lastMessage(const QString& takeoverId) const { return rows_.lastMessage(takeoverId); }
    int lastStep(const QString& takeoverId) const { return rows_.lastNumber(takeoverId, JournalList::Steps); }

private:
    void put(const JournalEntry& entry);
    std::vector<JournalEntry> read(const QString& takeoverId, JournalList list,
                                   const JournalRows::Range& range,
                                   IfUnreadable policy = IfUnreadable::Fail) const;
    void sealWaiting();

    Database& database_;
    Clock clock_;
    WriteAheadLog log_{database_};
    JournalRows rows_{database_};
    JournalKeys keys_;
    WaitingEntries waiting_;
    PlaintextMigration plaintextMigration_{database_, rows_, keys_, log_};
    /// Runs while entries wait.
    QTimer timer_;
};

} // namespace baton::store
