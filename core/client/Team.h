#pragma once

#include "core/async/Task.h"
#include "core/client/BrokerAddress.h"
#include "core/platform/Home.h"

/// The shared broker that a console has been connected to. Its address and fingerprint are in team.json, and
/// its token is in the OS keychain.
namespace baton::client::team {

/// Without its token.
std::optional<BrokerAddress> remembered(const Home& home);
/// The id of its token in the keychain. Empty if no broker is remembered.
QString tokenEntry(const Home& home);
Task<QString> tokenFor(Home home, QUrl url);
/// Throws, with nothing changed, if the keychain cannot be used.
Task<> remember(Home home, BrokerAddress address);
Task<> forget(Home home);

/// From what a person types, such as `baton.example.com:7420`. Plain HTTP is for this machine alone.
QUrl urlOf(const QString& typed);

} // namespace baton::client::team
