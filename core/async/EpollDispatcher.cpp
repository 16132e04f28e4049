#include "core/async/EpollDispatcher.h"

#include <QThread>

#ifdef Q_OS_LINUX

#include "core/errors/Error.h"

#include <QAbstractEventDispatcher>
#include <QCoreApplication>
#include <QHash>
#include <QPointer>
#include <QSet>
#include <QSocketNotifier>

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <set>

namespace baton {
namespace {

using Steady = std::chrono::steady_clock;
using std::chrono::milliseconds;

/// In the order of `QSocketNotifier::Type`.
constexpr std::array<quint32, 3> interests{EPOLLIN, EPOLLOUT, EPOLLPRI};

class EpollDispatcher : public QAbstractEventDispatcher {
public:
    EpollDispatcher() {
        if (epoll_ < 0 || wakeUpEvent_ < 0)
            throw Error(ErrorCode::Unavailable,
                        Message("The event loop cannot be made: %1").arg(qt_error_string()));
        control(EPOLL_CTL_ADD, wakeUpEvent_, EPOLLIN);
    }

    ~EpollDispatcher() override {
        ::close(wakeUpEvent_);
        ::close(epoll_);
    }

    bool processEvents(QEventLoop::ProcessEventsFlags flags) override {
        interrupted_ = false;
        emit awake();
        // An event that is posted from here on calls `wakeUp`, so the wait below cannot miss it.
        QCoreApplication::sendPostedEvents();
        const bool waits = flags.testFlag(QEventLoop::WaitForMoreEvents) && !interrupted_;
        if (waits)
            emit aboutToBlock();
        if (interrupted_)
            return false;
        const bool hadSockets = serveSockets(waits ? timeToNextTimer() : 0);
        return fireTimers() || hadSockets;
    }

    void registerSocketNotifier(QSocketNotifier* notifier) override {
        const auto descriptor = static_cast<int>(notifier->socket());
        sockets_[descriptor].notifiers.at(notifier->type()) = notifier;
        changed_.insert(descriptor);
    }

    void unregisterSocketNotifier(QSocketNotifier* notifier) override {
        const auto descriptor = static_cast<int>(notifier->socket());
        const auto socket = sockets_.find(descriptor);
        if (socket == sockets_.end() || socket->notifiers.at(notifier->type()) != notifier)
            return;
        socket->notifiers.at(notifier->type()) = nullptr;
        changed_.insert(descriptor);
        if (socket->wanted() != 0)
            return;
        // At once, because the descriptor may be closed next, and its number used again.
        if (socket->watched != 0)
            control(EPOLL_CTL_DEL, descriptor, 0);
        sockets_.erase(socket);
        changed_.remove(descriptor);
    }

    void registerTimer(int id, qint64 interval, Qt::TimerType type, QObject* object) override {
        const Timer timer{Steady::now() + milliseconds(interval), milliseconds(interval), type, object};
        timers_.insert(id, timer);
        schedule_.emplace(timer.due, id);
        timersOf_.insert(object, id);
    }

    bool unregisterTimer(int id) override {
        if (!timers_.contains(id))
            return false;
        const Timer timer = timers_.take(id);
        schedule_.erase({timer.due, id});
        timersOf_.remove(timer.object, id);
        return true;
    }

    bool unregisterTimers(QObject* object) override {
        const QList<int> ids = timersOf_.values(object);
        for (const int id : ids)
            unregisterTimer(id);
        return !ids.isEmpty();
    }

    QList<TimerInfo> registeredTimers(QObject* object) const override {
        QList<TimerInfo> all;
        for (const int id : timersOf_.values(object))
            all.emplaceBack(id, static_cast<int>(timers_[id].interval.count()), timers_[id].type);
        return all;
    }

    int remainingTime(int id) override { return timers_.contains(id) ? timeTo(timers_[id].due) : -1; }

    void wakeUp() override {
        if (!wakeUpPending_.exchange(true))
            ::eventfd_write(wakeUpEvent_, 1);
    }

    void interrupt() override {
        interrupted_ = true;
        wakeUp();
    }

private:
    struct Socket {
        std::array<QSocketNotifier*, interests.size()> notifiers{};
        /// What the kernel has been told.
        quint32 watched = 0;

        quint32 wanted() const {
            quint32 events = 0;
            for (std::size_t type = 0; type < interests.size(); ++type)
                events |= notifiers[type] ? interests[type] : 0;
            return events;
        }
    };

    struct Timer {
        Steady::time_point due;
        milliseconds interval;
        Qt::TimerType type;
        QObject* object;
    };

    static int timeTo(Steady::time_point due) {
        const milliseconds left = std::chrono::ceil<milliseconds>(due - Steady::now());
        return static_cast<int>(std::clamp<qint64>(left.count(), 0, std::numeric_limits<int>::max()));
    }

    int timeToNextTimer() const { return schedule_.empty() ? -1 : timeTo(schedule_.begin()->first); }

    void control(int operation, int descriptor, quint32 events) const {
        epoll_event event{.events = events, .data = {.fd = descriptor}};
        if (::epoll_ctl(epoll_, operation, descriptor, &event) != 0 && operation != EPOLL_CTL_DEL)
            qErrnoWarning("A descriptor cannot be watched");
    }

    bool serveSockets(int timeout) {
        // Only now, because Qt switches a write notifier on and off again for each message.
        for (const int descriptor : std::exchange(changed_, {})) {
            Socket& socket = sockets_[descriptor];
            if (const quint32 before = std::exchange(socket.watched, socket.wanted());
                before != socket.watched)
                control(before == 0 ? EPOLL_CTL_ADD : EPOLL_CTL_MOD, descriptor, socket.watched);
        }

        std::array<epoll_event, 256> events;
        const int count = ::epoll_wait(epoll_, events.data(), static_cast<int>(events.size()), timeout);
        // Collected first, because a handler may close another socket.
        std::vector<QPointer<QSocketNotifier>> ready;
        for (int i = 0; i < count; ++i) {
            const int descriptor = events[i].data.fd;
            if (eventfd_t wakeUps = 0; descriptor == wakeUpEvent_) {
                ::eventfd_read(wakeUpEvent_, &wakeUps);
                wakeUpPending_ = false;
            }
            const Socket socket = sockets_.value(descriptor);
            for (std::size_t type = 0; type < interests.size(); ++type)
                if (socket.notifiers[type] &&
                    (events[i].events & (interests[type] | EPOLLHUP | EPOLLERR)) != 0)
                    ready.emplace_back(socket.notifiers[type]);
        }
        for (const auto& notifier : ready)
            if (QEvent event(QEvent::SockAct); notifier && notifier->isEnabled())
                QCoreApplication::sendEvent(notifier, &event);
        return !ready.empty();
    }

    bool fireTimers() {
        const Steady::time_point now = Steady::now();
        const std::vector due(schedule_.begin(),
                              schedule_.upper_bound({now, std::numeric_limits<int>::max()}));
        for (const auto& entry : due) {
            // An earlier handler may have stopped it, or started it anew.
            if (schedule_.erase(entry) == 0)
                continue;
            Timer& timer = timers_[entry.second];
            timer.due = (timer.due + timer.interval > now ? timer.due : now) + timer.interval;
            schedule_.emplace(timer.due, entry.second);
            QTimerEvent event(entry.second);
            QCoreApplication::sendEvent(timer.object, &event);
        }
        return !due.empty();
    }

    int epoll_ = ::epoll_create1(EPOLL_CLOEXEC);
    int wakeUpEvent_ = ::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    std::atomic<bool> wakeUpPending_ = false;
    std::atomic<bool> interrupted_ = false;
    QHash<int, Socket> sockets_;
    QSet<int> changed_;
    QHash<int, Timer> timers_;
    QMultiHash<QObject*, int> timersOf_;
    std::set<std::pair<Steady::time_point, int>> schedule_;
};

} // namespace

void useEpoll(QThread& thread) {
    thread.setEventDispatcher(new EpollDispatcher);
}

} // namespace baton

#else

void baton::useEpoll(QThread& /*thread*/) {}

#endif
