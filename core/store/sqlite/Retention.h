#pragma once

#include "core/settings/Settings.h"
#include "core/store/sqlite/Audit.h"
#include "core/store/sqlite/WriteAheadLog.h"

#include <QTimer>

namespace baton::store {

/// Erases what is older than the settings allow, a little at a time, so that no live view stalls.
class Retention {
public:
    Retention(Database& database, Audit& audit, const Settings& settings, Clock clock);

private:
    void sweep();
    int deleteSomePictures();
    int deleteSome(const QString& table, const QString& key, const QString& condition, Duration age);

    Database& database_;
    Audit& audit_;
    const Settings& settings_;
    Clock clock_;
    WriteAheadLog log_{database_};
    /// By what they were, since the audit trail was last told.
    std::map<QString, int> deleted_;
    QTimer timer_;
};

} // namespace baton::store
