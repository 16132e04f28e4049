#pragma once

#include "core/notify/Delivery.h"

namespace baton::notify {

/// Follows the commands and replies of one mail, to tell what became of each recipient. libcurl itself has
/// only one result for them all.
class SmtpDialogue {
public:
    /// The recipients are in the order of their RCPT commands.
    explicit SmtpDialogue(QStringList recipients) : recipients_(std::move(recipients)) {}

    void noteCommand(QByteArrayView line);
    void noteReply(QByteArrayView line);

    /// True once no further reply from the server can change the outcome.
    bool isOver() const { return command_ == "QUIT"; }
    /// `failure` is empty if the server took the message for anybody.
    Outcome outcome(const QString& failure) const;

private:
    QStringList recipients_;
    QByteArray command_;
    QList<int> recipientReplies_;
    /// The last reply to any other command.
    int reply_ = 0;
};

} // namespace baton::notify
