#pragma once

#include "ui/prompts/PageCard.h"

#include <QLineEdit>

namespace baton::ui {

/// A page's dialog, or its request for HTTP credentials. The panel says who is asking. A prompt of an
/// unknown kind can only be declined.
class PromptPanel : public PageCard {
    Q_OBJECT

public:
    PromptPanel(const protocol::Prompt& prompt, bool interactive, QWidget* parent);

protected:
    void answer(bool accept) override;

private:
    static QString headlineOf(const protocol::Prompt& prompt);
    static QString textOf(const protocol::Prompt& prompt);

    QLineEdit* text_ = new QLineEdit(this);
    QLineEdit* password_ = new QLineEdit(this);
};

} // namespace baton::ui
