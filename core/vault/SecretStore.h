#pragma once

#include "core/errors/Error.h"

#include <QDeadlineTimer>

#include <memory>

namespace baton::vault {

/// The name under which Baton's entries are filed.
inline constexpr auto entryOwner = "Baton";

/// One keychain program on the session bus, for the length of one job. Every call blocks, and throws if it
/// fails.
class SecretStore {
public:
    virtual ~SecretStore() = default;

    /// The name that a person knows, such as `GNOME Keyring`. The keychain must be running.
    virtual QString name() const = 0;
    virtual bool isRunning() const = 0;
    /// Starts the keychain if need be and if the bus can. The calls below need this to have succeeded.
    virtual bool reach() = 0;

    // These two ask for no password.
    virtual bool isUnlocked() const = 0;
    virtual bool has(const QString& id) const = 0;

    // These ask for the password of a locked store.
    virtual QString read(const QString& id) = 0;
    virtual void write(const QString& id, const QString& text) = 0;
    virtual void remove(const QString& id) = 0;
};

std::unique_ptr<SecretStore> makeSecretService(QDeadlineTimer deadline);
std::unique_ptr<SecretStore> makeKWallet(QDeadlineTimer deadline);

/// Ends the calls that wait for a Secret Service, and closes their password prompts. Call it at exit.
void cancelSecretServiceCalls();

/// `reason` ends a sentence, and `more` is whole sentences.
Error keychainUnusable(const Message& reason, const Message& more = {});
Error keychainTimedOut();

} // namespace baton::vault
