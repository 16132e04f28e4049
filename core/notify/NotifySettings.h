#pragma once

#include "core/types/Time.h"
#include "core/takeover/QueueOrder.h"

#include <QJsonObject>
#include <QStringList>

#include <vector>

namespace baton::notify {

enum class Event { Requested, Code, Untaken, Timeout, Test };
constexpr auto namesOf(Event /*tag*/) {
    return std::array{"requested", "code", "untaken", "timeout", "test"};
}

enum class ChannelType { Email, Slack, Telegram, Webhook };
constexpr auto namesOf(ChannelType /*tag*/) {
    return std::array{"email", "slack", "telegram", "webhook"};
}

struct Channel {
    ChannelType type = ChannelType::Email;
    /// Mail addresses, or else one channel, chat or URL.
    QStringList to;
    /// A template; empty for Baton's own words.
    QString message;
    Urgency lowestUrgency = Urgency::Low;
    /// Empty for all.
    QStringList events;
    /// Its name in the vault; and the variable that is read if the vault has none.
    QString secret;
    QString secretVariable;
    /// `channels`, `takeover_notifications` or `environment`.
    QString source;

    /// The same for as long as it sends the same words to the same place.
    QString id() const;
    bool wants(Event event, Urgency urgency) const;
};

struct MailServer {
    QString url;
    QString user;
    QString from;
    bool tls = true;
};

/// What notifications.json and the environment say. docs/notifications.md describes the file.
struct NotifySettings {
    QJsonObject file;
    std::vector<Channel> channels;
    Urgency defaultUrgency = Urgency::Normal;
    Duration untakenAfter{};
    /// How long a burst may pause before it is sent.
    Duration gather{};
    MailServer mail;
    QString slackUrl;
    QString telegramUrl;

    /// An error names the field.
    static NotifySettings read(const QJsonObject& file);
    /// An error names the file too. A missing one counts as empty.
    static NotifySettings load(const QString& path);
};

/// Whether secrets may go there: by TLS, or to this machine.
bool isSafeUrl(const QString& url);

} // namespace baton::notify
