#include "ui/live/FindBar.h"

#include "core/types/Limits.h"
#include "ui/widgets/BoxLayout.h"
#include "ui/widgets/Buttons.h"
#include "ui/widgets/KeyboardFocus.h"
#include "ui/widgets/Labels.h"
#include "ui/widgets/Tone.h"

#include <QKeyEvent>
#include <QLineEdit>

namespace baton::ui {

FindBar::FindBar(QWidget* view, QWidget* pane) : view_(view), text_(new QLineEdit), count_(makeLabel()) {
    setObjectName("findBar");
    setTone(this, Tone::Plain);
    text_->setObjectName("findText");
    text_->setAccessibleName(tr("Find in the page"));
    text_->setPlaceholderText(text_->accessibleName());
    text_->setMaxLength(limits::name);
    text_->setMaximumWidth(320);
    count_->setObjectName("findCount");
    count_->setContentsMargins(6, 0, 0, 0);
    QPushButton* previous = makeIconButton("up", tr("Previous match (Shift+Enter)"));
    QPushButton* next = makeIconButton("down", tr("Next match (Enter)"));
    QPushButton* close = makeIconButton("close", tr("Close the find bar (Esc)"));
    close->setObjectName("closeFind");
    layOut(this, Qt::Horizontal, {12, 5, 6, 5}, 3, {text_, previous, next, count_, nullptr, close})
        ->setStretch(0, 1);
    connect(text_, &QLineEdit::textEdited, this, [this] { search(false); });
    connect(previous, &QPushButton::clicked, this, [this] { search(true); });
    connect(next, &QPushButton::clicked, this, [this] { search(false); });
    connect(close, &QPushButton::clicked, this, &FindBar::finish);
    for (QWidget* source : QWidgetList{text_, view, pane})
        source->installEventFilter(this);
    hide();
}

void FindBar::open() {
    const bool resumes = isHidden() && !text_->text().isEmpty();
    parentWidget()->setProperty(wantsEscape, true);
    show();
    text_->setFocus();
    text_->selectAll();
    if (resumes)
        search(false);
}

void FindBar::putAway() {
    if (isHidden())
        return;
    if (isAncestorOf(window()->focusWidget()))
        view_->setFocus();
    parentWidget()->setProperty(wantsEscape, false);
    hide();
    setMatches({});
}

void FindBar::forget() {
    putAway();
    text_->setText({});
}

void FindBar::setMatches(const std::optional<protocol::Matches>& matches) {
    if (!matches || text_->text().isEmpty())
        return count_->clear();
    count_->setText(matches->total == 0 ? tr("No matches")
                                        : tr("%L1 of %L2").arg(matches->current).arg(matches->total));
    setTone(count_, matches->total == 0 ? Tone::Danger : Tone::Plain);
    announce(count_);
}

bool FindBar::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress || isHidden())
        return false;
    const auto& press = *static_cast<QKeyEvent*>(event);
    const bool isEnter = press.key() == Qt::Key_Return || press.key() == Qt::Key_Enter;
    if (press.key() == Qt::Key_Escape)
        finish();
    else if (press.key() == Qt::Key_F3 || (isEnter && watched == text_))
        search(press.modifiers().testFlag(Qt::ShiftModifier));
    else
        return false;
    return true;
}

void FindBar::search(bool backwards) {
    if (text_->text().isEmpty())
        setMatches({});
    emit wanted({text_->text(), backwards});
}

void FindBar::finish() {
    putAway();
    emit wanted({});
}

} // namespace baton::ui
