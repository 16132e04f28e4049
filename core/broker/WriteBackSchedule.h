#pragma once

#include "core/broker/ContextLogins.h"
#include "core/chromium/storage/StorageWatch.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace baton::broker {

/// Has a context's logins written back as soon as they may have changed, within a share of the browser's
/// time.
class WriteBackSchedule : public QObject {
    Q_OBJECT

public:
    explicit WriteBackSchedule(ContextLogins::Ptr logins);

signals:
    /// Perhaps because the context is gone.
    void failed(const baton::Error& error);

private:
    /// Cookies are quick to read and storage is not, so each has its own pace.
    struct Lane {
        chromium::Depth depth;
        /// For changes that come in a burst.
        Duration delay;
        QTimer timer{nullptr};
        QDeadlineTimer rest{0};
        bool isRunning = false;
        bool isWanted = false;
    };

    void want(Lane& lane);
    Task<> run(Lane* lane);

    ContextLogins::Ptr logins_;
    chromium::StorageWatch watch_;
    Lane cookies_{chromium::Depth::Cookies, 0ms};
    Lane storage_{chromium::Depth::KnownPlaces, 100ms};
    QTimer poll_;
};

} // namespace baton::broker
