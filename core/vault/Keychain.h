#pragma once

#include "core/vault/KeySource.h"

namespace baton::vault {

/// Text in the OS keychain. Each fails within seconds, with a remedy.
Deferred<QString> readEntry(const QString& id);
Deferred<QString> writeEntry(const QString& id, const QString& text);
Deferred<QString> removeEntry(const QString& id);

/// One entry of the OS keychain for each key.
class Keychain : public KeySource {
public:
    QString kind() const override { return "keychain"; }
    Task<QByteArray> create(QString id) override;
    Task<QByteArray> read(QString id) override;
    Task<> remove(QString id) override;
    void abandon() override;

private:
    Deferred<QString> track(const Deferred<QString>& job);

    std::vector<Deferred<QString>> jobs_;
};

} // namespace baton::vault
