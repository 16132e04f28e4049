#include "core/notify/SmtpDialogue.h"

namespace baton::notify {
namespace {

constexpr int firstRefusal = 400;
constexpr int firstPermanentRefusal = 500;
// RFC 5321, 4.5.3.1.10: in answer to RCPT it may mean only that this mail has too many recipients.
constexpr int storageExceeded = 552;

} // namespace

void SmtpDialogue::noteCommand(QByteArrayView line) {
    // Only the verb is kept, because a line can hold the password.
    command_ = line.first(std::min<qsizetype>(line.size(), 4)).toByteArray();
}

void SmtpDialogue::noteReply(QByteArrayView line) {
    // A hyphen after the code means that more lines follow.
    if (line.size() < 4 || line[3] == '-' || isOver())
        return;
    if (const int code = line.first(3).toInt(); command_ == "RCPT")
        recipientReplies_ << code;
    else
        reply_ = code;
}

Outcome SmtpDialogue::outcome(const QString& failure) const {
    Outcome outcome;
    QStringList problems;
    for (qsizetype index = 0; index < recipients_.size(); ++index) {
        const int own = recipientReplies_.value(index);
        const bool isRefused = own >= firstRefusal;
        if (isRefused)
            problems << QString("%1: SMTP %2").arg(recipients_[index]).arg(own);
        if (isRefused ? own < firstPermanentRefusal || own == storageExceeded
                      : !failure.isEmpty() && reply_ < firstPermanentRefusal)
            outcome.retryTo << recipients_[index];
    }
    if (!failure.isEmpty() && problems.size() < recipients_.size())
        problems.prepend(reply_ >= firstRefusal ? QString("%1 (SMTP %2)").arg(failure).arg(reply_) : failure);
    if (!problems.isEmpty())
        outcome.problem = Message::verbatim(problems.join("; "));
    outcome.isFinal = outcome.retryTo.isEmpty();
    return outcome;
}

} // namespace baton::notify
