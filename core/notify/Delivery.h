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
    /// The same when the same message is sent again.
    QString id;
    /// Where it goes now: the channel's `to`, less those who have it, or a chat's new id.
    QStringList to;
};

struct Outcome {
    /// Empty if it was delivered. It never holds a secret.
    QString problem;
    /// The service will never take this message.
    bool isFinal = false;
    /// How long the service has asked to be left alone.
    Duration retryAfter{};
    /// The mail addresses that may take it later.
    QStringList owed;
    /// The id that a Telegram group has now.
    QString movedTo;
    /// The webhook wants no more messages.
    bool isGone = false;
};

/// For a post, and for a test of any channel.
inline constexpr Duration deliveryTime = 20s;

/// For every kind of channel but mail.
Task<Outcome> post(QNetworkAccessManager* network, NotifySettings plan, OutgoingMessage letter);

/// It blocks, until `stop` is set at the latest. `authorities` is the `ca_file` setting.
Outcome mail(const MailServer& server, const OutgoingMessage& letter, const QString& authorities,
             const std::atomic_bool& stop);

/// The least time between two messages that the service allows.
Duration intervalOf(const Channel& channel);

} // namespace baton::notify
