#include "core/store/sqlite/Database.h"

#include "core/errors/Error.h"
#include "core/platform/Files.h"
#include "core/platform/Random.h"
#include "core/store/sqlite/GroupSync.h"

#include <QDir>
#include <QRegularExpression>
#include <QSqlError>

namespace baton::store::sqlite {
namespace {

Error failure(const QString& path, const QSqlError& error) {
    // SQLITE_IOERR, SQLITE_FULL and SQLITE_CANTOPEN, any of which a full disk can cause.
    if (const int code = error.nativeErrorCode().toInt() & 0xFF; code == 10 || code == 13 || code == 14)
        requireRoomIn(QFileInfo(path).path());
    return {ErrorCode::Unavailable, Message("The database %1 failed: %2.").arg(path, error.databaseText()),
            "Check the disk's free space and the file's permissions."};
}

/// Qt runs one statement at a time. In a script, a statement ends with a semicolon at the end of a line.
QStringList statementsOf(const QString& script) {
    static const QRegularExpression end(R"(;\s*(\n|$))");
    return script.split(end, Qt::SkipEmptyParts);
}

} // namespace

QStringList Database::bundledMigrations() {
    QStringList scripts;
    for (const QFileInfo& file : QDir(":/sql").entryInfoList(QDir::Files, QDir::Name))
        scripts << readFile(file.filePath());
    return scripts;
}

Database::Database(const QString& path, const QStringList& migrations) : path_(path) {
    // SQLite gives its side files the permissions of this one.
    if (!QFile::exists(path))
        writePrivateFile(path, {});
    open({}, [&] {
        run("PRAGMA journal_mode = WAL");
        // A sync at each commit would hold up every call behind it, so `synced` syncs the WAL on another
        // thread. SQLite itself still syncs what a checkpoint moves out of the WAL.
        run("PRAGMA synchronous = NORMAL");
        run("PRAGMA foreign_keys = ON");
        migrate(migrations);
        // SQLite puts the WAL beside the real file, if the path is a symbolic link.
        const QFileInfo wal(QFileInfo(path).canonicalFilePath() + "-wal");
        syncFolder(wal.path());
        sync_ = std::make_unique<GroupSync>(wal.filePath());
        // The last broker may have died before its sync.
        sync_->noteWrite();
    });
}

Database::Database(const QString& path, Reading /*tag*/) : path_(path) {
    open("QSQLITE_OPEN_READONLY", [] {});
}

void Database::open(const QString& options, const std::function<void()>& prepare) {
    connection_ = QSqlDatabase::addDatabase("QSQLITE", randomId("connection"));
    connection_.setDatabaseName(path_);
    connection_.setConnectOptions(options);
    try {
        if (!connection_.open())
            throw failure(path_, connection_.lastError());
        prepare();
    } catch (const Error&) {
        close();
        throw;
    }
}

Database::~Database() {
    close();
}

Rows Database::run(const QString& sql, const Values& values) {
    QSqlQuery query(connection_);
    query.setForwardOnly(true);
    if (!query.prepare(sql))
        throw failure(path_, query.lastError());
    for (const Value& value : values)
        query.addBindValue(value.variant());
    if (sync_ && !sql.startsWith(u"SELECT"))
        sync_->noteWrite();
    if (!query.exec())
        throw failure(path_, query.lastError());
    return Rows(std::move(query));
}

void Database::insert(const QString& table, const Columns& columns) {
    QStringList names;
    Values values;
    for (const auto& [name, value] : columns) {
        names << name;
        values.push_back(value);
    }
    run(QString("INSERT INTO %1 (%2) VALUES %3").arg(table, names.join(", "), placeholders(names.size())),
        values);
}

int Database::update(const QString& table, const Columns& columns, const QString& condition,
                     const Values& values) {
    QStringList assignments;
    Values all;
    for (const auto& [name, value] : columns) {
        assignments << name + " = ?";
        all.push_back(value);
    }
    all.insert(all.end(), values.begin(), values.end());
    return run(QString("UPDATE %1 SET %2 WHERE %3").arg(table, assignments.join(", "), condition), all)
        .affected();
}

void Database::transaction(const std::function<void()>& work) {
    run("BEGIN");
    try {
        work();
        run("COMMIT");
    } catch (...) {
        connection_.rollback();
        throw;
    }
}

Deferred<> Database::synced() {
    return sync_->synced();
}

void Database::syncNow() {
    sync_->syncNow();
}

void Database::migrate(const QStringList& migrations) {
    run("CREATE TABLE IF NOT EXISTS schema_version (version INTEGER PRIMARY KEY)");
    const int current = *run("SELECT MAX(version) AS version FROM schema_version").first([](const Rows& row) {
        return row.number("version");
    });
    if (current > migrations.size())
        throw Error(
            ErrorCode::Unavailable,
            Message("The database %1 is from a newer Baton: its version is %2, and this one knows %3.")
                .arg(path_, current, migrations.size()),
            "Upgrade Baton.");
    for (int version = current + 1; version <= migrations.size(); ++version)
        transaction([&] {
            for (const QString& statement : statementsOf(migrations[version - 1]))
                run(statement);
            insert("schema_version", {{"version", version}});
        });
}

void Database::close() {
    const QString name = std::exchange(connection_, {}).connectionName();
    QSqlDatabase::removeDatabase(name);
}

} // namespace baton::store::sqlite
