#include "ui/queue/TaskPanel.h"

#include "core/base/Limits.h"

#include <QDateTime>

namespace baton::ui {

TaskPanel::TaskPanel() {
    setObjectName("taskPanel");
    setMinimumWidth(170);
    text_->setObjectName("instructions");
    text_->setAccessibleName(tr("What to do"));
    text_->setReadOnly(true);
    text_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    text_->setTabChangesFocus(true);
    text_->document()->setDocumentMargin(0);
    note_->setObjectName("note");
    note_->setAccessibleName(tr("Note for the agent"));
    note_->setPlaceholderText(tr("Note for the agent (optional)"));
    note_->setMaxLength(limits::longText);
    layOut(this, Qt::Vertical, {14, 20, 14, 10}, 10,
           {makeLabel(tr("What to do").toUpper(), "heading"), text_, note_});
}

void TaskPanel::present(const protocol::TakeoverView& takeover) {
    note_->setVisible(takeover.mine);
    if (std::exchange(shownId_, takeover.id) == takeover.id)
        return;

    QTextCharFormat strong;
    strong.setFontWeight(QFont::DemiBold);
    const QTime asked = QDateTime::fromMSecsSinceEpoch(epochMs(takeover.createdAt)).time();
    const QString own = tr("Use the page as you need, then press Ctrl+Enter.");
    text_->clear();
    QTextCursor cursor(text_->document());
    QTextBlockFormat spaced;
    spaced.setBottomMargin(8);
    cursor.setBlockFormat(spaced);
    cursor.insertText(takeover.reason + '\n', strong);
    cursor.insertText((takeover.instructions.isEmpty() ? own : takeover.instructions) + '\n', {});
    cursor.insertText(tr("From %1, at %2").arg(takeover.agent, locale().toString(asked, "HH:mm")), {});
    text_->moveCursor(QTextCursor::Start);
}

} // namespace baton::ui
