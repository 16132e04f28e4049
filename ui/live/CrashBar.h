#pragma once

#include "core/protocol/Events.h"
#include "ui/widgets/Buttons.h"
#include "ui/widgets/Labels.h"

#include <QFrame>

namespace baton::ui {

/// Above the page: a crash that the picture does not show, of a frame or of the agent's tab behind this one.
class CrashBar : public QFrame {
    Q_OBJECT

public:
    CrashBar();

    void present(const protocol::PageState& state, bool interactive);

signals:
    void reloadWanted();
    void tabWanted(const QString& id);

private:
    QString homeTab_;
    QLabel* text_ = makeLabel();
    QPushButton* reload_ = makeButton("reloadFrame", tr("Reload"), "", Shortcut::Reload);
    QPushButton* show_ = makeButton("showCrashed", tr("Show it"));
};

} // namespace baton::ui
