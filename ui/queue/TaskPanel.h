#pragma once

#include "core/protocol/Events.h"
#include "ui/theme/Widgets.h"

#include <QLineEdit>
#include <QPlainTextEdit>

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
    QPlainTextEdit* text_ = new QPlainTextEdit;
    QLineEdit* note_ = new QLineEdit;
};

} // namespace baton::ui
