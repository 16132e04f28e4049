#pragma once

#include "core/protocol/Prompts.h"
#include "ui/theme/Widgets.h"

#include <QLineEdit>

namespace baton::ui {

/// A page's dialog, or its request for HTTP credentials. It covers the page and says who is asking.
class PromptPanel : public QWidget {
    Q_OBJECT

public:
    /// Without `interactive` it can only be read.
    PromptPanel(const protocol::Prompt& prompt, bool interactive, QWidget* parent);

signals:
    void answered(const baton::protocol::Answer& answer);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    static QString headlineOf(const protocol::Prompt& prompt);
    static QString textOf(const protocol::Prompt& prompt);
    void answer(bool accept);

    QLineEdit* text_ = new QLineEdit(this);
    QLineEdit* password_ = new QLineEdit(this);
    QPushButton* accept_ = makeButton("promptAccept", tr("OK"), "primary");
    QPushButton* decline_ = makeButton("promptDecline", tr("Cancel"), "", tr("Esc"));
    /// In the order that Tab goes through them.
    QList<QWidget*> stops_;
};

} // namespace baton::ui
