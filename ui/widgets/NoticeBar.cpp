#include "ui/widgets/NoticeBar.h"

#include "core/types/Time.h"
#include "ui/widgets/BoxLayout.h"
#include "ui/widgets/Buttons.h"

#include <QCoreApplication>

namespace baton::ui {

NoticeBar::NoticeBar(QWidget* parent) : QFrame(parent) {
    setObjectName("notice");
    text_->setObjectName("noticeText");
    text_->setWordWrap(true);
    // It may quote a note that went nowhere else.
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* dismiss = makeIconButton("close", QCoreApplication::translate("NoticeBar", "Dismiss"));
    layOut(this, Qt::Horizontal, {14, 8, 8, 8}, 8, {text_, dismiss})->setStretch(0, 1);
    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
    fade_.setSingleShot(true);
    fade_.setInterval(6s);
    connect(&fade_, &QTimer::timeout, this, &QWidget::hide);
    parent->installEventFilter(this);
    hide();
}

void NoticeBar::tell(Tone tone, const QString& text) {
    text_->setText(text);
    setTone(this, tone);
    setTone(text_, tone);
    place();
    show();
    raise();
    if (tone == Tone::Plain)
        fade_.start();
    else
        fade_.stop();
    announce(text_);
}

void NoticeBar::withdraw(const QString& text) {
    if (text_->text() == text)
        hide();
}

bool NoticeBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        place();
    return false;
}

void NoticeBar::place() {
    const QSize room = parentWidget()->size();
    const int wide = std::min({fontMetrics().horizontalAdvance(text_->text()) + 72, 720, room.width() - 32});
    const int high = heightForWidth(wide);
    // Clear of the status line, and of a link's target above that.
    constexpr int footRoom = 60;
    setGeometry((room.width() - wide) / 2, room.height() - high - footRoom, wide, high);
}

} // namespace baton::ui
