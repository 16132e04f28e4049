#pragma once

#include "core/protocol/Events.h"
#include "ui/theme/Widgets.h"

#include <QLineEdit>
#include <QTextEdit>

namespace baton::ui {

/// Beside the page: what the agent asks for, and the note that goes back with control.
class TaskPanel : public QWidget {
    Q_OBJECT

public:
    TaskPanel();

    void present(const protocol::TakeoverView& takeover);
    QString note() const { return note_->text().trimmed(); }
    void clearNote() { note_->clear(); }

private:
    QString shownId_;
    QTextEdit* text_ = new QTextEdit;
    QLineEdit* note_ = new QLineEdit;
};

} // namespace baton::ui
