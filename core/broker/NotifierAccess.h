#pragma once

#include "core/broker/Broker.h"

/// Sets up notifications. Each function throws unless `who` may configure the broker, and audits its change.
namespace baton::broker {

struct ChannelTest {
    notify::Channel channel;
    /// Empty if the test message was delivered.
    Message problem;
};

/// For reading the settings and the state of the channels.
notify::Notifier& notifierFor(Broker& broker, const Principal& who);
Task<> replaceNotifySettings(Broker* broker, Principal who, QJsonObject file);
Task<> keepNotifySecret(Broker* broker, Principal who, QString name, QString value);
Task<> forgetNotifySecret(Broker* broker, Principal who, QString name);
/// Sends a test message through the channel with that id, or through all of them if `channelId` is empty.
/// Throws `Conflict` if the settings file has an error.
Task<std::vector<ChannelTest>> testChannels(Broker* broker, Principal who, QString channelId);

} // namespace baton::broker
