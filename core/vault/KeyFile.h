#pragma once

#include "core/vault/KeySource.h"

namespace baton::vault {

/// For a server with no keychain: each key is derived from one secret file and the key's id.
class KeyFile : public KeySource {
public:
    /// A relative path is one of systemd's credentials.
    explicit KeyFile(const QString& path);

    QString kind() const override { return "key file"; }
    Task<QByteArray> create(QString id) override { return read(id); }
    Task<QByteArray> read(QString id) override;
    Task<> remove(QString id) override;
    Task<QString> probe() override;

private:
    QString path_;
};

} // namespace baton::vault
