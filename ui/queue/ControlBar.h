#pragma once

#include "core/protocol/Events.h"
#include "ui/theme/StateBar.h"

namespace baton::ui {

/// Who has a takeover, and what this operator can do about it.
class ControlBar : public QWidget {
    Q_OBJECT

public:
    ControlBar();

    struct State {
        const protocol::TakeoverView& takeover;
        Duration left;
        bool connected;
        bool confirmingCancel;
        bool holdingAnother;
        bool supervises;
        QStringList watchers;
    };
    void present(const State& state);

signals:
    void take();
    void extend();
    void putBack();
    void recall();
    void askToCancel();
    void confirmCancel();
    void carryOn();
    void returnControl();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QPushButton* extend_ = makeButton("extend", tr("+5 min"));
    QPushButton* putBack_ = makeButton("putBack", tr("Put back"));
    QPushButton* recall_ = makeButton("recall", tr("Put back in the queue"));
    QLabel* watchers_ = makeLabel({}, "strong");
    QPushButton* cancel_ = makeButton("cancel", tr("Cancel"), "", Shortcut::Escape);
    QPushButton* decline_ = makeButton("decline", tr("Cancel"));
    QPushButton* return_ = makeButton("return", tr("Return control"), "primary", Shortcut::Return);
    QPushButton* take_ = makeButton("take", tr("Take"), "primary", tr("Enter"));
    QPushButton* confirm_ = makeButton("confirmCancel", tr("Cancel the takeover"), "", Shortcut::Escape);
    QPushButton* carryOn_ = makeButton("carryOn", tr("Carry on"), "primary", tr("Any other key"));
    StateBar* bar_ = new StateBar(
        {watchers_, extend_, putBack_, recall_, cancel_, decline_, return_, take_, confirm_, carryOn_});
};

} // namespace baton::ui
