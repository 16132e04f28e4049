#include "core/platform/Process.h"

#include <QFile>
#include <QSocketNotifier>

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace baton::process {
namespace {

std::array<int, 2> signalPipe{-1, -1};

void wakeEventLoop(int /*signal*/) {
    const int savedErrno = errno;
    [[maybe_unused]] const auto written = ::write(signalPipe[1], "x", 1);
    errno = savedErrno;
}

} // namespace

void onTermination(QObject* context, std::function<void()> stop) {
    if (::pipe2(signalPipe.data(), O_CLOEXEC | O_NONBLOCK) != 0)
        return;
    auto* notifier = new QSocketNotifier(signalPipe[0], QSocketNotifier::Read, context);
    QObject::connect(notifier, &QSocketNotifier::activated, context, [stop = std::move(stop)] {
        char byte = 0;
        if (::read(signalPipe[0], &byte, 1) == 1)
            stop();
    });
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, wakeEventLoop);
    // A program started with nohup must go on ignoring the hang-up.
    if (std::signal(SIGHUP, wakeEventLoop) == SIG_IGN)
        std::signal(SIGHUP, SIG_IGN);
}

void prepareToServe() {
    std::signal(SIGPIPE, SIG_IGN);
    // A write past the limit on a file's size then fails, as on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit files{};
    if (::getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 65536));
        ::setrlimit(RLIMIT_NOFILE, &files);
    }
}

bool isRoot() {
    return ::geteuid() == 0;
}

bool isRunning(int pid) {
    // In a container with no init, an orphan that has ended stays a zombie, and signals still find it.
    QFile status(QString("/proc/%1/status").arg(pid));
    const bool isZombie = status.open(QFile::ReadOnly) && status.readAll().contains("\nState:\tZ");
    return !isZombie && ::kill(pid, 0) == 0;
}

bool hasTerminal() {
    return ::isatty(STDOUT_FILENO) != 0;
}

bool hasDisplay() {
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
}

} // namespace baton::process
