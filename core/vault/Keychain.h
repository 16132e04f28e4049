#pragma once

#include "core/vault/KeySource.h"

namespace baton::vault {

/// One entry of the OS keychain for each key.
class Keychain : public KeySource {
public:
    QString kind() const override { return "keychain"; }
    Task<QByteArray> create(QString id) override;
    Task<QByteArray> read(QString id) override;
    Task<> remove(QString id) override;
};

} // namespace baton::vault
