#pragma once

#include "core/base/Settings.h"
#include "core/history/Audit.h"
#include "core/history/WriteAheadLog.h"

#include <QTimer>

namespace baton::history {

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

} // namespace baton::history
