#pragma once

#include "core/store/sqlite/Database.h"
#include "core/store/sqlite/JournalEntry.h"
#include "core/vault/KeySource.h"

#include <QHash>
#include <QObject>

namespace baton::store {

/// Seals and opens the journal's entries, all under one key, which is fetched when it is first needed.
///
/// A key is never replaced. If the key source works and no longer gives it, another is added for new entries,
/// and the old entries open again when their key is back.
class JournalKeys : public QObject {
    Q_OBJECT

public:
    JournalKeys(Database& database, vault::KeySource& source, Clock clock);

    bool canSeal() const { return !sealingId_.isEmpty(); }
    bool has(const QString& id) const { return keys_.contains(id); }
    /// Fetches the keys that are missing, and never throws. Only the first call may make a locked keyring ask
    /// for its password: later ones leave it alone until it has been unlocked.
    Deferred<> fetch();

    /// The tag also covers the entry's other fields, so that it opens in no other place.
    JournalEntry sealed(JournalEntry entry) const;
    /// Throws, with the reason, if its key is missing or it has been changed.
    JournalEntry opened(JournalEntry entry) const;

signals:
    void keyArrived();

private:
    struct Record {
        QString id;
        QByteArray proof;
    };

    Task<> fetchMissing(Deferred<> done);
    Task<> read(std::vector<Record> records, bool mayAsk);
    Task<> create();
    /// Those of this kind of source that have not been read, the newest first.
    std::vector<Record> missing() const;
    void adopt(const QString& id, const QByteArray& key);

    Database& database_;
    vault::KeySource& source_;
    Clock clock_;
    QHash<QString, QByteArray> keys_;
    QString sealingId_;
    std::optional<Deferred<>> fetching_;
    bool hasAsked_ = false;
    bool hasWarned_ = false;
    /// Why the last key could not be had.
    std::optional<Error> problem_;
};

} // namespace baton::store
