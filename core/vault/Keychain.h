#pragma once

#include "core/vault/KeySource.h"

namespace baton::vault {

// Text in the session's keychains: see SecretStores. A call that fails does so within seconds, with a remedy.

Deferred<QString> readEntry(const Home& home, const QString& id);
/// The id must never have been used.
Deferred<QString> addEntry(const Home& home, const QString& id, const QString& text);
Deferred<QString> removeEntry(const Home& home, const QString& id);

/// The name of the keychain that has an entry, or why none was found.
using Whereabouts = std::variant<QString, Error>;
/// The results are in the order of `ids`. No keychain is unlocked for this.
Deferred<std::vector<Whereabouts>> locateEntries(const Home& home, const QStringList& ids);

/// One entry of the OS keychain for each key.
class Keychain : public KeySource {
public:
    explicit Keychain(Home home) : home_(std::move(home)) {}

    QString kind() const override { return "keychain"; }
    Task<QByteArray> create(QString id) override;
    Task<QByteArray> read(QString id) override;
    Task<QByteArray> readIfUnlocked(QString id) override;
    Task<> remove(QString id) override;
    Task<bool> isUnlocked() override;
    Task<QString> probe() override;
    void abandon() override;

private:
    Deferred<QString> track(const Deferred<QString>& job);

    Home home_;
    std::vector<Deferred<QString>> jobs_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::vault
