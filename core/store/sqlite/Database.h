#pragma once

#include "core/async/Deferred.h"
#include "core/types/EnumNames.h"
#include "core/types/Time.h"

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QVariant>

#include <optional>

namespace baton::store::sqlite {

/// A value for a placeholder, converted to the form that the schema uses.
class Value {
public:
    Value(const QString& text) : value_(text.isNull() ? QString("") : text) {}
    Value(const std::string& text) : Value(QString::fromStdString(text)) {}
    Value(int number) : value_(number) {}
    Value(Duration duration) : value_(static_cast<qint64>(duration.count())) {}
    Value(TimePoint time) : Value(time.time_since_epoch()) {}
    Value(const std::optional<TimePoint>& time) : value_(time ? Value(*time).value_ : QVariant()) {}
    template <NamedEnum E>
    Value(E value) : Value(QString(nameOf(value))) {}

    static Value blob(const QByteArray& bytes) {
        Value value(0);
        value.value_ = bytes;
        return value;
    }

    const QVariant& variant() const { return value_; }

private:
    QVariant value_;
};

using Values = std::vector<Value>;
using Columns = std::vector<std::pair<QString, Value>>;

/// A list of placeholders, such as `(?, ?, ?)`.
inline QString placeholders(qsizetype count) {
    return '(' + QStringList(count, "?").join(", ") + ')';
}

/// A WHERE clause, built up piece by piece.
struct Conditions {
    QString sql = "1 = 1";
    Values values;

    void add(const QString& condition, const Values& bound) {
        sql += " AND (" + condition + ')';
        values.insert(values.end(), bound.begin(), bound.end());
    }
    /// Adds nothing if the value is empty.
    void addGiven(const QString& condition, const QString& value) {
        if (!value.isEmpty())
            add(condition, {value});
    }
};

/// The rows of a query, read one at a time.
class Rows {
public:
    explicit Rows(QSqlQuery query) : query_(std::move(query)) {}

    bool next() { return query_.next(); }
    int affected() const { return query_.numRowsAffected(); }

    /// Reads a column by its index, which is several times faster than by its name.
    QVariant at(int column) const { return query_.value(column); }
    QString text(const char* column) const { return query_.value(column).toString(); }
    QByteArray bytes(const char* column) const { return query_.value(column).toByteArray(); }
    int number(const char* column) const { return query_.value(column).toInt(); }
    Duration duration(const char* column) const { return Duration(query_.value(column).toLongLong()); }
    TimePoint time(const char* column) const { return TimePoint(duration(column)); }
    std::optional<TimePoint> optionalTime(const char* column) const {
        return query_.isNull(column) ? std::nullopt : std::optional(time(column));
    }
    template <NamedEnum E>
    std::optional<E> named(const char* column) const {
        return enumNamed<E>(text(column).toStdString());
    }

    template <class Read>
    auto all(Read read) {
        std::vector<decltype(read(*this))> items;
        while (next())
            items.push_back(read(*this));
        return items;
    }

    template <class Read>
    auto first(Read read) {
        return next() ? std::optional(read(*this)) : std::nullopt;
    }

private:
    QSqlQuery query_;
};

class GroupSync;

/// A connection to the SQLite file, for one thread. A write that has returned survives the death of the
/// process, and once it is `synced` a power cut too. Every failure throws.
class Database {
public:
    /// The scripts of resources/sql, in order. The schema's version is how many of them have run.
    static QStringList bundledMigrations();

    /// Runs the migrations that the file lacks, each all or nothing. Refuses a file from a newer Baton.
    explicit Database(const QString& path, const QStringList& migrations = bundledMigrations());
    struct Reading {};
    /// Opens the file read-only and without migrating it. A broker may have it open at the same time.
    Database(const QString& path, Reading tag);
    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    const QString& path() const { return path_; }
    Rows run(const QString& sql, const Values& values = {});
    void insert(const QString& table, const Columns& columns);
    /// Returns the number of rows that changed.
    int update(const QString& table, const Columns& columns, const QString& condition, const Values& values);
    void transaction(const std::function<void()>& work);
    /// Resolves when all that has been written is on the disk. Await it before telling anyone of a change.
    Deferred<> synced();
    /// Blocks until all that has been written is on the disk.
    void syncNow();

private:
    void migrate(const QStringList& migrations);
    void open(const QString& options, const std::function<void()>& prepare);
    void close();

    QString path_;
    QSqlDatabase connection_;
    /// Null for a connection that only reads.
    std::unique_ptr<GroupSync> sync_;
};

} // namespace baton::store::sqlite
