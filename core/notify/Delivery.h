#pragma once

#include "core/base/Async.h"
#include "core/notify/Wording.h"

#include <atomic>

class QNetworkAccessManager;

/// One attempt to send one message.
namespace baton::notify {

struct Letter {
    Channel channel;
    std::vector<Notice> notices;
    /// Empty if the channel has none.
    QString secret;
    TimePoint now;

    /// The same when the same notices are sent again.
    QString id() const;
};

struct Outcome {
    /// Empty if it was delivered. It never holds a secret.
    QString problem;
    /// The service will never take this message.
    bool isFinal = false;
    /// How long the service has asked to be left alone.
    Duration retryAfter{};
};

inline constexpr Duration deliveryTime = 20s;

/// For every kind of channel but mail.
Task<Outcome> post(QNetworkAccessManager* network, Plan plan, Letter letter);

/// It blocks, until `stop` is set at the latest. `authorities` is the `ca_file` setting.
Outcome mail(const MailServer& server, const Letter& letter, const QString& authorities,
             const std::atomic_bool& stop);

/// The least time between two messages that the service allows.
Duration intervalOf(const Channel& channel);

} // namespace baton::notify
