#pragma once

#include "core/vault/SecretStore.h"

#include <optional>
#include <vector>

namespace baton::vault {

/// Whether a locked keychain may ask the person for its password.
enum class Prompting { Allowed, Forbidden };

/// The session's keychains as one, for the length of one job. A new entry goes to the one that the session
/// prefers, and an existing one is found in any of them. Every call blocks, and throws if it fails.
class SecretStores {
public:
    /// `notes` is a folder that remembers which keychain has each entry, for sessions that do not reach it.
    SecretStores(QString notes, QDeadlineTimer deadline);

    QString read(const QString& id, Prompting prompting);
    /// The id must be new, so that no other keychain can hold an older value under it.
    void add(const QString& id, const QString& text);
    /// Does nothing if no keychain within reach has the entry.
    void remove(const QString& id);

    /// The name of the keychain that has an entry. It unlocks nothing.
    QString locate(const QString& id);
    /// Adds an entry and removes it again. Gives the name of the keychain that took it.
    QString probe();
    /// Whether the keychain for new entries is running and unlocked.
    bool isUnlocked();

private:
    struct Candidate {
        std::unique_ptr<SecretStore> store;
        std::optional<bool> reached;

        bool reach();
    };

    SecretStore& preferred();
    /// Throws, with what is known of the entry, if none has it.
    SecretStore& holderOf(const QString& id, Prompting prompting);
    Error notFound(const QString& id, const QStringList& searched, const QStringList& locked) const;
    QString notePath(const QString& id) const;
    void note(const QString& id, const QString& place) const;

    QString notes_;
    /// The preferred one first.
    std::vector<Candidate> candidates_;
};

} // namespace baton::vault
