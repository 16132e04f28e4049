#pragma once

#include <QDeadlineTimer>
#include <QVariant>

namespace baton::vault {

bool hasSessionBus();

/// A well-known name on the session bus. Every call blocks, until the deadline at most.
class BusService {
public:
    BusService(QString name, QDeadlineTimer deadline) : name_(std::move(name)), deadline_(deadline) {}

    const QString& name() const { return name_; }
    /// The connection that has the name, which differs after a restart. Empty if none has.
    QString owner() const;
    /// The owner's program, as the kernel names it: at most 15 characters. Empty if that is not known.
    QString program() const;
    /// Has the bus start the service if it is not running. False if that fails.
    bool start() const;

    /// Throws if the call fails. A call never starts the service.
    QVariantList call(const QString& path, const QString& interface, const QString& method,
                      const QVariantList& arguments) const;

private:
    QString name_;
    QDeadlineTimer deadline_;
};

} // namespace baton::vault
