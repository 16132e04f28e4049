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

    /// Takes the notification off the screen, if it is about this takeover.
    void withdraw(const QString& takeoverId);

signals:
    void clicked(const QString& takeoverId);

private slots:
    void actionInvoked(uint notification, const QString& action);

private:
    void sendNext();
    void close();

    std::optional<protocol::TakeoverView> next_;
    bool withSound_ = false;
    bool sending_ = false;
    bool listening_ = false;
    uint shown_ = 0;
    QString shownTakeover_;
    /// The takeover of the last announcement, unless that has been withdrawn.
    std::optional<QString> wanted_;
};

} // namespace baton::ui
