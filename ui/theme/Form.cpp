#include "ui/theme/Form.h"

#include <QPointer>

namespace baton::ui {

Form::Form(QWidget* parent, const QString& name, const QString& title) : QDialog(parent) {
    setObjectName(name);
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(560);
    rows_->setContentsMargins(20, 18, 20, 16);
    rows_->setHorizontalSpacing(14);
    rows_->setVerticalSpacing(10);
    rows_->setLabelAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    news_->setObjectName("news");
    news_->setWordWrap(true);
    news_->setTextInteractionFlags(Qt::TextSelectableByMouse);
}

void Form::finish(const QList<QWidget*>& buttons) {
    layOut(buttons_, Qt::Horizontal, {}, 8, buttons);
    rows_->addRow(news_);
    rows_->addRow(buttons_);
    for (QPushButton* button : findChildren<QPushButton*>())
        button->setDefault(button == buttons.last());
    open();
}

void Form::tell(Tone tone, const QString& text) {
    news_->setText(text);
    setTone(news_, tone);
    resize(width(), std::max(height(), rows_->totalHeightForWidth(width())));
}

Task<> Form::attempt(Task<> work) {
    const QPointer self(this);
    buttons_->setEnabled(false);
    const auto tellFailure = [self](const Error& error) {
        if (self)
            self->tell(Tone::Danger, error.message());
    };
    co_await detach(std::move(work), tellFailure);
    if (self)
        buttons_->setEnabled(true);
}

} // namespace baton::ui
