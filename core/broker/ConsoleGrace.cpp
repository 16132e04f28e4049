#include "core/broker/ConsoleGrace.h"

#include "core/platform/Log.h"

namespace baton::broker {

void ConsoleGrace::arrive(const Holder& holder) {
    away_.erase(holder.seat);
}

void ConsoleGrace::leave(const Holder& holder, Duration silentFor) {
    const Takeover* held = takeovers_.queue().heldBy(holder.seat);
    if (!held)
        return;
    if (TakeoverPages* pages = takeovers_.pages(held->id))
        pages->releaseInput();

    auto timer = makeLater<QTimer>();
    timer->setTimerType(Qt::PreciseTimer);
    timer->start(std::max(grace_ - silentFor, 0ms));
    connect(timer.get(), &QTimer::timeout, this, [this, holder] { putBack(holder); });
    away_[holder.seat] = std::move(timer);
}

void ConsoleGrace::putBack(const Holder& holder) {
    try {
        if (const Takeover* held = takeovers_.queue().heldBy(holder.seat))
            takeovers_.putBack(holder, QString(held->id));
        away_.erase(holder.seat);
    } catch (const Error& error) {
        log::warning(error.message());
        away_.at(holder.seat)->start(1s);
    }
}

} // namespace baton::broker
