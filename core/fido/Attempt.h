#pragma once

#include "core/protocol/SecurityKey.h"

#include <stop_token>

namespace baton::fido {

enum class Problem {
    None,
    NoKey,
    NeedsPin,
    WrongPin,
    /// Three wrong PINs in a row. The key takes more once it has been plugged in again.
    Paused,
    Blocked,
    /// The site insists on a PIN or a fingerprint, and the key has neither.
    Unverified,
    NotRegistered,
    Untouched,
    Unsuitable,
    Full,
    Failed,
};

struct Account {
    /// Empty if the key does not tell.
    QString name;
    protocol::KeyResult result;
};

struct Outcome {
    Problem problem = Problem::None;
    /// One signed result for each account that the key holds for the site.
    std::vector<Account> accounts;
    /// The key that was used.
    QString device;
    int pinTries = 0;
    /// libfido2's name for a failure.
    QString detail;
};

struct Attempt {
    protocol::KeyRequest request;
    /// Empty lets the person choose among the keys that are plugged in.
    QString device;
    QString pin;
};

/// Signs in or registers. It blocks until the key has been touched or has refused, or a stop is requested.
Outcome perform(const Attempt& attempt, const std::stop_token& stop);

} // namespace baton::fido
