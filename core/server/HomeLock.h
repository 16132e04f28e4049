#pragma once

#include "core/platform/Home.h"

#include <QLockFile>

#include <memory>

namespace baton::server {

/// Makes sure that a home has only one broker. The system releases the lock of a process that dies.
class HomeLock {
public:
    /// Null if another broker has the lock.
    static std::unique_ptr<HomeLock> acquire(const Home& home);
    explicit HomeLock(const Home& home) : file_(home.lockFile("broker")) {}

private:
    QLockFile file_;
};

} // namespace baton::server
