#include "ui/prompts/PromptPanel.h"

#include "ui/theme/Colours.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollArea>

namespace baton::ui {

using protocol::PromptKind;

PromptPanel::PromptPanel(const protocol::Prompt& prompt, bool interactive, QWidget* parent)
    : QWidget(parent) {
    constexpr int width = 440;
    constexpr int margin = 20;
    constexpr int tallestText = 260;
    setObjectName("promptPanel");
    setProperty(wantsEscape, interactive);
    const bool signsIn = prompt.kind == PromptKind::Credentials;
    const bool asksText = signsIn || prompt.kind == PromptKind::Text;

    QLabel* headline = makeLabel(headlineOf(prompt), "strong");
    headline->setObjectName("promptHeadline");
    headline->setWordWrap(true);
    QLabel* message = makeLabel(textOf(prompt));
    message->setObjectName("promptMessage");
    message->setWordWrap(true);
    message->setAlignment(Qt::AlignTop);
    message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* scroller = new QScrollArea;
    scroller->setWidget(message);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setFixedHeight(std::min(message->heightForWidth(width - 2 * margin) + 4, tallestText));

    text_->setText(prompt.value);
    text_->selectAll();
    text_->setAccessibleName(signsIn ? tr("User name") : tr("Answer"));
    text_->setPlaceholderText(signsIn ? tr("User name") : QString());
    password_->setEchoMode(QLineEdit::Password);
    password_->setAccessibleName(tr("Password"));
    password_->setPlaceholderText(tr("Password"));
    if (signsIn || prompt.kind == PromptKind::Leave)
        accept_->setText(signsIn ? tr("Sign in") : tr("Leave"));

    auto* buttons = new QWidget;
    layOut(buttons, Qt::Horizontal, {0, 4, 0, 0}, 8, {nullptr, decline_, accept_});
    auto* card = new QFrame;
    card->setObjectName("card");
    card->setFixedWidth(width);
    layOut(card, Qt::Vertical, {margin, margin, margin, margin}, 10,
           {headline, scroller, text_, password_, buttons});
    layOut(this, Qt::Vertical, {0, 32, 0, 0}, 0, {card})->setAlignment(card, Qt::AlignHCenter | Qt::AlignTop);

    const std::array<std::pair<QWidget*, bool>, 4> parts{{{text_, asksText},
                                                          {password_, signsIn},
                                                          {accept_, true},
                                                          {decline_, prompt.kind != PromptKind::Alert}}};
    for (const auto& [part, wanted] : parts) {
        part->setVisible(wanted);
        part->setEnabled(interactive);
        if (wanted && interactive)
            stops_ << part;
    }
    setFocusProxy(stops_.value(0));
    connect(accept_, &QPushButton::clicked, this, [this] { answer(true); });
    connect(decline_, &QPushButton::clicked, this, [this] { answer(false); });
}

void PromptPanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setOpacity(0.55);
    painter.fillRect(rect(), colour(Colour::Stage));
}

void PromptPanel::keyPressEvent(QKeyEvent* event) {
    // A held Enter that opened the dialog must not answer it.
    if (event->isAutoRepeat() || stops_.isEmpty())
        return;
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        answer(!decline_->hasFocus());
    else if (event->key() == Qt::Key_Escape)
        answer(false);
}

bool PromptPanel::focusNextPrevChild(bool next) {
    if (stops_.isEmpty())
        return QWidget::focusNextPrevChild(next);
    const qsizetype place = stops_.indexOf(focusWidget()) + (next ? 1 : stops_.size() - 1);
    stops_[place % stops_.size()]->setFocus(Qt::TabFocusReason);
    return true;
}

QString PromptPanel::headlineOf(const protocol::Prompt& prompt) {
    const QString asker = prompt.origin.isEmpty() ? tr("This page") : prompt.origin;
    if (prompt.kind == PromptKind::Credentials)
        return (prompt.variety == u"proxy" ? tr("Sign in to the proxy %1") : tr("Sign in to %1")).arg(asker);
    return (prompt.kind == PromptKind::Leave ? tr("%1 asks whether to leave") : tr("%1 says")).arg(asker);
}

QString PromptPanel::textOf(const protocol::Prompt& prompt) {
    if (prompt.kind == PromptKind::Leave)
        return tr("Changes that you made may not be saved.");
    if (prompt.kind != PromptKind::Credentials)
        return prompt.message;
    const QString realm = prompt.message.isEmpty() ? tr("It wants a user name and a password.")
                                                   : tr("It calls this area “%1”.").arg(prompt.message);
    return prompt.origin.startsWith(u"http:") ? realm + ' ' + tr("The connection is not encrypted.") : realm;
}

void PromptPanel::answer(bool accept) {
    emit answered({.accept = accept, .text = text_->text(), .password = password_->text()});
}

} // namespace baton::ui
