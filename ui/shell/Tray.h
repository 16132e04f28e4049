#pragma once

#include "core/client/BrokerMirror.h"

#include <QMenu>
#include <QSystemTrayIcon>

namespace baton::ui {

/// The tray icon, with the number of requests that wait.
class Tray : public QSystemTrayIcon {
    Q_OBJECT

public:
    explicit Tray(const client::BrokerMirror& mirror);

signals:
    void openRequested();
    void quitRequested();

private:
    void refresh();

    const client::BrokerMirror& mirror_;
    QMenu menu_;
    int shownCount_ = -1;
};

} // namespace baton::ui
