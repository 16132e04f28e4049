#include "ui/shell/Alerts.h"

namespace baton::ui {

Alerts::Alerts(const client::BrokerMirror& mirror, DesktopNotifier& notifier) : notifier_(notifier) {
    connect(&mirror, &client::BrokerMirror::arrived, this,
            [this, &mirror](const protocol::TakeoverView& takeover) {
                announce(takeover, {});
                const Duration patience = fromSeconds(mirror.link().welcome().untakenAfter);
                if (patience > 0ms)
                    QTimer::singleShot(patience, this, [this, &mirror, id = takeover.id] {
                        if (const auto* open = mirror.takeover(id); open && open->status == Status::Pending)
                            announce(*open, tr("Still waiting: %1"));
                    });
            });
    connect(&mirror, &client::BrokerMirror::takeoverChanged, this,
            [this, &mirror](const protocol::TakeoverView& takeover) {
                if (takeover.status == Status::Timeout && takeover.notifiesAdmin &&
                    mirror.link().supervises())
                    announce(takeover, tr("Timed out: %1"));
                else if (takeover.status != Status::Pending)
                    notifier_.withdraw(takeover.id);
            });
}

void Alerts::configure(const Settings& settings) {
    enabled_ = settings.desktopNotifications;
    sound_ = settings.notificationSound;
}

void Alerts::test() {
    announce({.agent = "Baton", .reason = tr("Notifications work"), .site = "example.com"}, {});
}

void Alerts::announce(const protocol::TakeoverView& takeover, const QString& news) {
    if (!enabled_)
        return;
    protocol::TakeoverView told = takeover;
    if (!news.isEmpty())
        told.reason = news.arg(takeover.reason);
    notifier_.announce(told, sound_);
}

} // namespace baton::ui
