#include "ui/queue/CodeCard.h"

#include "core/types/Limits.h"
#include "ui/widgets/BoxLayout.h"
#include "ui/widgets/Tone.h"

#include <QClipboard>
#include <QGuiApplication>

namespace baton::ui {

CodeCard::CodeCard(OperatorState& operatorState) : operatorState_(operatorState) {
    setObjectName("codeCard");
    prompt_->setProperty("look", "strong");
    origin_->setObjectName("codeOrigin");
    origin_->setWordWrap(true);
    code_->setObjectName("code");
    code_->setAccessibleName(tr("Code"));
    code_->setPlaceholderText(tr("Code"));
    code_->setMaxLength(limits::name);
    code_->setMaximumWidth(220);
    link_->setToolTip(tr("For whoever has the code. It works once"));
    approved_->setAutoDefault(true);
    auto* answer = new QWidget;
    layOut(answer, Qt::Horizontal, {0, 6, 0, 0}, 8, {code_, send_, approved_, link_, nullptr})
        ->setStretch(0, 1);
    layOut(this, Qt::Vertical, {14, 12, 14, 12}, 3, {prompt_, origin_, answer});

    connect(code_, &QLineEdit::returnPressed, this, [this] { submit(); });
    connect(send_, &QPushButton::clicked, this, [this] { submit(); });
    connect(approved_, &QPushButton::clicked, this, [this] { submit(); });
    connect(link_, &QPushButton::clicked, this, [this] { tasks_.start(copyLink()); });
    connect(&operatorState_, &OperatorState::changed, this, &CodeCard::refresh);
    refresh();
}

void CodeCard::submit() {
    if (!std::exchange(sending_, true))
        tasks_.start(sendCode());
}

Task<> CodeCard::sendCode() {
    co_await operatorState_.submitCode(code_->text());
    sending_ = false;
    code_->selectAll();
}

void CodeCard::refresh() {
    const protocol::TakeoverView* selected = operatorState_.selected();
    const bool isChallenge = selected && selected->challenge;
    // Half of one request's code must not end up in the next.
    if (const QString id = isChallenge ? selected->id : QString(); std::exchange(shownId_, id) != id) {
        code_->setText({});
        code_->clearFocus();
    }
    setVisible(isChallenge);
    if (!isChallenge)
        return;

    const bool isPush = selected->challenge == ChallengeType::Push;
    prompt_->setText(selected->reason);
    origin_->setText((isPush ? tr("Approve the sign-in to %1 on your device, then say so here.")
                             : tr("Baton types the code into %1, and nowhere else."))
                         .arg(selected->codeOrigin));
    code_->setVisible(!isPush);
    send_->setVisible(!isPush);
    approved_->setVisible(isPush);
    setFocusProxy(isPush ? static_cast<QWidget*>(approved_) : code_);
    setEnabled(operatorState_.controlsSelected() || selected->status == Status::Pending);
}

Task<> CodeCard::copyLink() {

    const protocol::CodeLink command{{shownId_}};
    try {
        const protocol::CodePageUrl link = co_await operatorState_.mirror().link().call(command);
        QGuiApplication::clipboard()->setText(link.url);
        emit operatorState_.notice(Tone::Plain,
                                   tr("The link is copied. Whoever has it can answer this request, once."));
    } catch (const Error& error) {
        emit operatorState_.notice(Tone::Danger, error.forPerson());
    }
}

} // namespace baton::ui
