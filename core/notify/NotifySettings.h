#pragma once

#include "core/takeover/QueueOrder.h"
#include "core/types/Time.h"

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
    /// A template. If it is empty, Baton uses its own wording.
    QString message;
    Urgency lowestUrgency = Urgency::Low;
    /// The names of the events that the channel wants. Empty means all.
    QStringList events;
    /// The secret's name in the vault, and the environment variable that is read if the vault lacks it.
    QString secret;
    QString secretVariable;
    /// `channels`, `takeover_notifications` or `environment`.
    QString source;

    /// Stays the same for as long as the channel sends the same events to the same place.
    QString id() const;
    bool wants(Event event, Urgency urgency) const;
};

struct MailServer {
    QString url;
    QString user;
    QString from;
    bool tls = true;
};

/// What notifications.json and the environment say. docs/reference/notifications.md describes the file.
struct NotifySettings {
    QJsonObject file;
    std::vector<Channel> channels;
    Urgency defaultUrgency = Urgency::Normal;
    Duration untakenAfter{};
    /// How long Baton waits for more events before it sends those that it has as one message.
    Duration gather{};
    MailServer mail;
    QString slackUrl;
    QString telegramUrl;

    /// An error names the field.
    static NotifySettings read(const QJsonObject& file);
    /// An error names the file too. A missing file counts as empty.
    static NotifySettings load(const QString& path);
};

/// Whether a secret may be sent to the URL, which must use TLS or lead to this machine.
bool isSafeUrl(const QString& url);

} // namespace baton::notify
