#include "core/server/ServiceThread.h"

#include "core/async/EpollDispatcher.h"
#include "core/platform/Log.h"

#include <QCoreApplication>

namespace baton::api {

ServiceThread::ServiceThread(std::unique_ptr<HomeLock> lock, Home home, Settings settings)
    : lock_(std::move(lock)), home_(std::move(home)), settings_(std::move(settings)) {
    setObjectName("broker");
    useEpoll(*this);
}

ServiceThread::~ServiceThread() {
    requestInterruption();
    emit stopRequested();
    wait();
}

void ServiceThread::run() {
    try {
        Service service(std::move(lock_), home_, settings_);
        const QObject inThread;
        connect(this, &ServiceThread::stopRequested, &inThread,
                [this, &service] { service.prepareToStop().then([this] { quit(); }); });
        if (isInterruptionRequested())
            return;
        emit listening();
        exec();
    } catch (const Error& error) {
        log::warning(error.message());
        emit failed(error.message());
    }
    // Each round deletes what the last one let go of: sessions, browsers, tabs and sockets. Qt does only one.
    for (int round = 0; round < 4; ++round)
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

} // namespace baton::api
