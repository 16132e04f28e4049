#pragma once

#include "core/protocol/Prompts.h"

#include <QListWidget>

namespace baton::ui {

/// The options of a select, under their groups, or a field's suggestions. Typing jumps to an option.
class ChoiceList : public QListWidget {
    Q_OBJECT

public:
    ChoiceList(const protocol::Prompt& prompt, QWidget* parent);

    QSize sizeHint() const override;
    /// Answers with the ticked options, or else the current one.
    void accept();

signals:
    void answered(const baton::protocol::Answer& answer);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void toggle(QListWidgetItem* item);

    bool multiple_;
    int widest_ = 0;
};

} // namespace baton::ui
