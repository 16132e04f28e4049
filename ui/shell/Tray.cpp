#include "ui/shell/Tray.h"

#include "ui/theme/Icons.h"

namespace baton::ui {

Tray::Tray(const client::BrokerMirror& mirror) : mirror_(mirror) {
    menu_.addAction(tr("Open Baton"), this, &Tray::openRequested);
    menu_.addAction(tr("Quit"), this, &Tray::quitRequested);
    setContextMenu(&menu_);
    connect(this, &QSystemTrayIcon::activated, this, [this](ActivationReason reason) {
        if (reason == Trigger)
            emit openRequested();
    });
    connect(&mirror, &client::BrokerMirror::replaced, this, &Tray::refresh);
    connect(&mirror, &client::BrokerMirror::takeoverChanged, this, &Tray::refresh);
    refresh();
}

void Tray::refresh() {
    const int count = mirror_.waitingCount();
    if (std::exchange(shownCount_, count) == count)
        return;
    setIcon(appIcon(count));
    setToolTip(tr("Baton: %n waiting", nullptr, count));
}

} // namespace baton::ui
