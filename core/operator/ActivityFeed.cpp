#include "core/operator/ActivityFeed.h"

#include "core/platform/Log.h"
#include "core/broker/Permissions.h"

namespace baton::api {

using store::IfUnreadable;
using protocol::Activity;

ActivityFeed::ActivityFeed(broker::Takeovers& takeovers, QString takeoverId, Principal who, std::string seat,
                           QObject* parent)
    : QObject(parent), queue_(takeovers.queue()), journal_(takeovers.journal()), id_(std::move(takeoverId)),
      who_(std::move(who)), seat_(std::move(seat)), access_(accessTo(takeovers.stored(id_))) {}

void ActivityFeed::start() {
    journal_.unlock(id_);
    tellAll();
    const auto tellAgain = [this] { log::orWarn([this] { tellAll(); }); };
    connect(&journal_.kept().keys(), &store::JournalKeys::keyArrived, this, tellAgain,
            Qt::QueuedConnection);
    connect(&queue_, &broker::Queue::changed, this, [this, tellAgain](const Takeover& takeover) {
        if (takeover.id == id_ && isOpen(takeover.state.status) &&
            std::exchange(access_, accessTo(takeover)) != accessTo(takeover))
            tellAgain();
    });
    connect(&journal_, &broker::Journal::said, this, [this](const QString& id, const ChatMessage& message) {
        if (id == id_)
            emit told(Activity{.takeover = id, .messages = {message}});
    });
    connect(&journal_, &broker::Journal::recorded, this, [this](const QString& id, const Step& step) {
        if (id == id_ && access_ != Access::Chat)
            emit told(Activity{.takeover = id, .steps = {asShown(step)}});
    });
    connect(&journal_, &broker::Journal::pictured, this, [this](const QString& id) {
        if (id == id_)
            log::orWarn([&] { emit told(Activity{.takeover = id, .pictures = pictureCount()}); });
    });
    connect(&journal_, &broker::Journal::erased, this, [this](const QString& id) {
        if (id == id_)
            emit told(Activity{.takeover = id, .pictures = 0, .erased = true});
    });
}

ActivityFeed::Access ActivityFeed::accessTo(const Takeover& takeover) const {
    if (takeover.state.seat == seat_)
        return Access::Ticks;
    return permits(who_, broker::Action::UseRecording, takeover) ? Access::Steps : Access::Chat;
}

Step ActivityFeed::asShown(Step step) const {
    if (access_ == Access::Ticks && journal_.isKeepable(id_, step.number))
        step.details.insert("keepable", true);
    return step;
}

int ActivityFeed::pictureCount() const {
    return std::ssize(journal_.kept().pictures(id_));
}

void ActivityFeed::tellAll() {
    if (!queue_.find(id_))
        return;
    Activity all{.takeover = id_,
                 .messages = journal_.kept().messages(id_, 0, IfUnreadable::Skip),
                 .pictures = pictureCount()};
    if (access_ != Access::Chat)
        for (const Step& step : journal_.kept().steps(id_, IfUnreadable::Skip))
            all.steps.push_back(asShown(step));
    emit told(all);
}

} // namespace baton::api
