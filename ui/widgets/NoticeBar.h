#pragma once

#include "ui/widgets/Labels.h"
#include "ui/widgets/Tone.h"

#include <QFrame>
#include <QTimer>

namespace baton::ui {

/// The latest thing that the operator should know. It floats at the foot of its parent, so that nothing
/// moves, and never takes the focus. Only a notice with the plain tone goes away by itself.
class NoticeBar : public QFrame {
public:
    explicit NoticeBar(QWidget* parent);

    void tell(Tone tone, const QString& text);
    /// Hides the bar if it still shows this text.
    void withdraw(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QLabel* text_ = makeLabel();
    QTimer fade_;
};

} // namespace baton::ui
