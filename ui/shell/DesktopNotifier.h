#pragma once

#include "core/protocol/Events.h"

#include <QObject>

namespace baton::ui {

/// Announces requests through the freedesktop notification service, which needs no tray. Each replaces
/// the one before, so a burst leaves one on screen.
class DesktopNotifier : public QObject {
    Q_OBJECT

public:
    void announce(const protocol::TakeoverView& takeover, bool withSound);

signals:
    void clicked(const QString& takeoverId);

private slots:
    void actionInvoked(uint notification, const QString& action);

private:
    void sendNext();

    std::optional<protocol::TakeoverView> next_;
    bool withSound_ = false;
    bool sending_ = false;
    bool listening_ = false;
    uint shown_ = 0;
    QString shownTakeover_;
};

} // namespace baton::ui
