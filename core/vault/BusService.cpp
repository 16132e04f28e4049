#include "core/vault/BusService.h"

#include "core/vault/SecretStore.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QFile>

namespace baton::vault {
namespace {

QDBusMessage send(QDBusMessage message, const QVariantList& arguments, const QDeadlineTimer& deadline) {
    if (deadline.hasExpired())
        throw keychainTimedOut();
    message.setArguments(arguments);
    message.setAutoStartService(false);
    const int timeout = std::max(static_cast<int>(deadline.remainingTime()), 1);
    return QDBusConnection::sessionBus().call(message, QDBus::Block, timeout);
}

/// Invalid if the bus answers with an error.
QVariant askBus(const QString& method, const QVariantList& arguments, const QDeadlineTimer& deadline) {
    constexpr auto bus = "org.freedesktop.DBus";
    const QDBusMessage reply =
        send(QDBusMessage::createMethodCall(bus, "/org/freedesktop/DBus", bus, method), arguments, deadline);
    return reply.type() == QDBusMessage::ReplyMessage ? reply.arguments().value(0) : QVariant();
}

} // namespace

bool hasSessionBus() {
    return QDBusConnection::sessionBus().isConnected();
}

QString BusService::owner() const {
    return askBus("GetNameOwner", {name_}, deadline_).toString();
}

QString BusService::program() const {
    QFile file(
        QString("/proc/%1/comm").arg(askBus("GetConnectionUnixProcessID", {name_}, deadline_).toUInt()));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll().trimmed()) : QString();
}

bool BusService::start() const {
    return !owner().isEmpty() || askBus("StartServiceByName", {name_, 0U}, deadline_).isValid();
}

QVariantList BusService::call(const QString& path, const QString& interface, const QString& method,
                              const QVariantList& arguments) const {
    const QDBusMessage reply =
        send(QDBusMessage::createMethodCall(name_, path, interface, method), arguments, deadline_);
    if (reply.type() == QDBusMessage::ReplyMessage)
        return reply.arguments();
    if (QDBusError(reply).type() == QDBusError::NoReply)
        throw keychainTimedOut();
    throw keychainUnusable(Message::verbatim(reply.errorMessage()));
}

} // namespace baton::vault
