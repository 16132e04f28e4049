#pragma once

#include "core/broker/ContextLogins.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace baton::broker {

/// Writes a context's logins back as soon as they may have changed. It rests between checks, so that they
/// take only a small share of the browser's time.
class WriteBackSchedule : public QObject {
    Q_OBJECT

public:
    explicit WriteBackSchedule(ContextLogins::Ptr logins);

signals:
    /// A write-back has failed, perhaps because the context is gone.
    void failed(const baton::Error& error);

private:
    /// Cookies are quick to read and storage is not, so each has its own pace.
    struct Lane {
        page::Depth depth;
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
    std::unique_ptr<page::StorageWatch> watch_;
    Lane cookies_{page::Depth::Cookies, 0ms};
    Lane storage_{page::Depth::KnownPlaces, 100ms};
    QTimer poll_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::broker
