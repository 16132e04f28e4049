#include "ui/shell/SingleInstance.h"

#include "core/errors/Error.h"
#include "core/json/Json.h"
#include "core/platform/Random.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QJsonDocument>
#include <QLocalSocket>

namespace baton::ui {
namespace {

constexpr int stepMs = 100;
constexpr Duration patience = 10s;

} // namespace

SingleInstance::SingleInstance(const Home& home, const QString& brokerUrl)
    : name_(brokerUrl.isEmpty() ? "console" : "console-" + digest(brokerUrl).left(8)),
      // Not in the home, whose path may be longer than a socket's can be.
      socketName_(
          QDir(qEnvironmentVariable("XDG_RUNTIME_DIR", QDir::tempPath())).filePath(home.tag() + '.' + name_)),
      lock_(home.lockFile(name_)) {
    lock_.setStaleLockTime(0);
    server_.setSocketOptions(QLocalServer::UserAccessOption);
    connect(&server_, &QLocalServer::newConnection, this, &SingleInstance::accept);
}

bool SingleInstance::claim(const QJsonObject& commandLine) {
    // The first may be starting, with no socket yet, or quitting, and about to free the lock.
    for (const QDeadlineTimer deadline(patience); !deadline.hasExpired();) {
        if (lock_.tryLock(stepMs)) {
            QLocalServer::removeServer(socketName_);
            server_.listen(socketName_);
            return true;
        }
        QLocalSocket first;
        first.connectToServer(socketName_);
        if (first.waitForConnected(stepMs) && first.write(json::compact(commandLine) + '\n') > 0 &&
            first.waitForBytesWritten())
            return false;
    }
    throw Error(ErrorCode::Conflict,
                Message::verbatim(tr("Another Baton is using this home, and does not answer.")),
                Message::verbatim(tr("Quit it, or set BATON_HOME to another folder.")));
}

void SingleInstance::accept() {
    while (QLocalSocket* second = server_.nextPendingConnection()) {
        connect(second, &QLocalSocket::disconnected, second, &QObject::deleteLater);
        connect(second, &QLocalSocket::readyRead, this, [this, second] {
            if (second->canReadLine())
                emit received(QJsonDocument::fromJson(second->readLine()).object());
        });
    }
}

} // namespace baton::ui
