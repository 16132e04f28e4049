#include "core/operator/Consoles.h"

#include "core/broker/Permissions.h"
#include "core/platform/Random.h"

namespace baton::operation {

Console* Consoles::arrive(const Principal& who, const QString& consoleId, Console::Options options) {
    require(who, broker::Action::Operate);
    // The token is part of the seat, so that no other token can claim it.
    const Holder holder{digest(who.id + consoleId).toStdString(), who.name.toStdString()};
    if (const auto earlier = bySeat_.find(holder.seat); earlier != bySeat_.end())
        earlier->second->dismiss({ErrorCode::Conflict, "This console has connected again."}, 0ms);

    auto* console = new Console({broker_, inspectors_, viewers_, tileWorkers_}, who, holder,
                                std::move(options), &consoles_);
    bySeat_[holder.seat] = console;
    broker_.consoleGrace().arrive(holder);
    QObject::connect(console, &Console::left, &consoles_, [this, holder] { bySeat_.erase(holder.seat); });
    QObject::connect(console, &Console::absent, &consoles_,
                     [this, holder](Duration silentFor) { startGrace(holder, silentFor); });
    return console;
}

void Consoles::startGrace(const Holder& holder, Duration silentFor) {
    broker_.consoleGrace().leave(holder, silentFor);
    // The console may have connected again while its last commands were waiting for the store.
    if (bySeat_.contains(holder.seat))
        broker_.consoleGrace().arrive(holder);
}

} // namespace baton::operation
