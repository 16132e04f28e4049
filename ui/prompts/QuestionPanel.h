#pragma once

#include "ui/prompts/PageCard.h"

#include <QTimer>

class QTreeWidget;

namespace baton::ui {

/// What the browser itself asks or tells: a permission, an account to sign in with, printing, or a notice.
/// A page can raise one at any moment, so only Esc answers it until the operator has stopped typing.
class QuestionPanel : public PageCard {
    Q_OBJECT

public:
    QuestionPanel(const protocol::Prompt& prompt, bool interactive, QWidget* parent);

    static bool shows(protocol::PromptKind kind);
    /// Whether the keyboard has been still for long enough that an answer is meant.
    bool isReady() const { return !pause_.isActive(); }

protected:
    void answer(bool accept) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    static QString headlineOf(const protocol::Prompt& prompt);
    static QString describePermission(const QString& name);
    QLabel* makeMessage(const QString& text);
    // Each of these fills the card, and gives its stops for Tab. The first stop has the focus.
    QList<QWidget*> askPermission(const protocol::Prompt& prompt);
    QList<QWidget*> askAccount(const protocol::Prompt& prompt);
    QList<QWidget*> askPrint();
    QList<QWidget*> tell(const protocol::Prompt& prompt);
    void awaitPause();

    QTreeWidget* accounts_ = nullptr;
    QTimer pause_;
};

} // namespace baton::ui
