#pragma once

#include "core/protocol/Events.h"
#include "ui/theme/Widgets.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QTextEdit>

namespace baton::ui {

/// Beside the page: what the agent asks for, the chat and actions, and the note that goes back with control.
class TaskPanel : public QWidget {
    Q_OBJECT

public:
    explicit TaskPanel(QWidget* activity);

    void present(const protocol::TakeoverView& takeover);
    void setGuide(const protocol::Guidance& guidance);
    QString note() const { return note_->text().trimmed(); }
    void clearNote() { note_->clear(); }

    /// Empty unless the login is to be saved.
    QString loginName() const { return save_->isChecked() ? name_->text().trimmed() : QString(); }

signals:
    void loginNameChosen(const QString& name);

protected:
    void changeEvent(QEvent* event) override;

private:
    void presentSaving(const protocol::TakeoverView& takeover, bool isNew);
    void write();

    protocol::TakeoverView shown_;
    std::optional<Guide> guide_;
    QTextEdit* text_ = new QTextEdit;
    QCheckBox* save_ = new QCheckBox(tr("Save this login as"));
    QLineEdit* name_ = new QLineEdit;
    QLineEdit* note_ = new QLineEdit;
};

} // namespace baton::ui
