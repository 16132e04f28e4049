#pragma once

#include "core/store/sqlite/JournalKeys.h"
#include "core/store/sqlite/JournalRows.h"
#include "core/store/sqlite/WriteAheadLog.h"

namespace baton::store::sqlite {

/// Removes what database versions before 7 kept in the clear: it masks final addresses, seals the journal's
/// rows, and overwrites the free pages. It works a little at a time, so that other calls do not wait, and
/// continues after a restart.
class PlaintextMigration {
public:
    PlaintextMigration(Database& database, JournalRows& rows, JournalKeys& keys, WriteAheadLog& log);

private:
    /// Each of these returns whether it found work to do.
    bool removeSome();
    bool maskSomeAddresses();
    bool sealSomeRows();
    bool overwriteSomeFreePages();

    void work();

    Database& database_;
    JournalRows& rows_;
    JournalKeys& keys_;
    WriteAheadLog& log_;
    bool freePagesAreTaken_ = false;
    bool hasWarned_ = false;
    QTimer timer_;
};

} // namespace baton::store::sqlite
