#pragma once

#include "core/async/Ownership.h"
#include "core/async/Task.h"

#include <QHash>
#include <QTimer>

#include <list>

namespace baton::http {

/// Shares out the memory for the bodies that are being read or handled. No one caller can have all of it.
class BodyMemory : public QObject {
public:
    /// How many JSON values these bytes can start, at most.
    static qsizetype valuesIn(QByteArrayView bytes);
    /// The most that a body takes, with what is parsed from it and written from that.
    static qsizetype costOf(qsizetype bytes, qsizetype values);

    BodyMemory();

    /// Resolves once there is room, with an empty lease if `waiter` is gone by then. A request that fits
    /// overtakes those that do not.
    Deferred<Lease> reserve(const QString& caller, qsizetype cost, QObject* waiter);
    /// Takes memory without checking for room. Use it only to replace a larger lease.
    Lease take(const QString& caller, qsizetype cost);

private:
    struct Waiting {
        QString caller;
        qsizetype cost;
        QPointer<QObject> waiter;
        Deferred<Lease> room;
    };

    bool fits(const QString& caller, qsizetype cost) const;
    void admitWaiting();

    qsizetype used_ = 0;
    QHash<QString, qsizetype> usedBy_;
    std::list<Waiting> waiting_;
    QTimer freed_;
};

} // namespace baton::http
