#pragma once

#include "core/async/Task.h"
#include "core/notify/MessageText.h"

#include <atomic>

class QNetworkAccessManager;

/// One attempt to send one message.
namespace baton::notify {

struct OutgoingMessage {
    Channel channel;
    std::vector<Notice> notices;
    /// Empty if the channel has none.
    QString secret;
    TimePoint now;
    /// A retry of a message has the same id.
    QString id;
    /// Where this attempt goes: the channel's `to` without those who already have the message, or the new id
    /// of a chat that has moved.
    QStringList to;
};

struct Outcome {
    /// Empty if the message was delivered. It never holds a secret.
    Message problem;
    /// The service will never take this message.
    bool isFinal = false;
    /// How long the service has asked Baton to wait.
    Duration retryAfter{};
    /// The mail addresses that did not get the message, but may accept it later.
    QStringList retryTo;
    /// The new id of a Telegram group that has moved.
    QString movedTo;
    /// The webhook wants no more messages.
    bool isGone = false;
};

/// The time limit for an HTTP request, and for a test of any kind of channel.
inline constexpr Duration deliveryTime = 20s;

/// Sends to any kind of channel but mail.
Task<Outcome> post(QNetworkAccessManager* network, NotifySettings settings, OutgoingMessage outgoing);

/// Blocks until the mail is sent, has failed, or `stop` is set. `authorities` is the `ca_file` setting.
Outcome mail(const MailServer& server, const OutgoingMessage& outgoing, const QString& authorities,
             const std::atomic_bool& stop);

/// The least time between two messages that the service allows.
Duration intervalOf(const Channel& channel);

} // namespace baton::notify
