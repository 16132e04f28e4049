#pragma once

#include "core/server/Service.h"

#include <QThread>

namespace baton::server {

/// The console's built-in broker, on a thread of its own so that it never holds up the window.
class ServiceThread : public QThread {
    Q_OBJECT

public:
    ServiceThread(std::unique_ptr<HomeLock> lock, Home home, Settings settings);
    /// Stops the broker and waits for it.
    ~ServiceThread() override;

    /// Why the broker could not run. Read it only after `failed`.
    const std::optional<Error>& failure() const { return failure_; }

signals:
    void listening();
    void failed();
    void stopRequested();

protected:
    void run() override;

private:
    std::unique_ptr<HomeLock> lock_;
    Home home_;
    Settings settings_;
    std::optional<Error> failure_;
};

} // namespace baton::server
