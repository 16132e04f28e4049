#pragma once

#include "core/async/Task.h"
#include "core/protocol/Tools.h"

#include <QDeadlineTimer>
#include <QObject>

#include <functional>
#include <list>
#include <map>

namespace baton::assist {

/// The files that one context offers to its operator. Nothing else can be read through it. The oldest offers
/// give way when there are too many, or when those in memory pass `limits::offeredBytes`.
class FileOffers : public QObject {
    Q_OBJECT

public:
    using Reader = std::function<Task<QByteArray>(qint64 offset, qint64 length)>;

    /// Gives the id of a file that is coming. The calls below do nothing for an offer that has ended.
    QString begin(protocol::FilePurpose purpose, const QString& name);
    void noteProgress(const QString& id, qint64 received, qint64 size);
    /// For a file that is held in memory. Throws past the limit, or if the offer has ended.
    void append(const QString& id, const QByteArray& bytes);
    /// For a file that is kept elsewhere.
    void setReader(const QString& id, Reader reader);
    /// Makes the offer ready once `filling` has ended, or else reports its failure as the offer's problem.
    Task<> complete(QString id, Task<> filling);
    void fail(const QString& id, const Message& problem);
    void clear() { offers_.clear(); }

    Task<protocol::Result> read(protocol::ReadFile order);

signals:
    void reported(const baton::protocol::OfferedFile& file);

private:
    struct Offer {
        protocol::OfferedFile file;
        /// By offset. One array would take twice its size each time that it grew.
        std::map<qint64, QByteArray> pieces;
        Reader reader;
        QDeadlineTimer nextReport;
    };

    Offer* find(const QString& id);
    qsizetype heldBytes() const;

    /// The oldest first.
    std::list<Offer> offers_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
