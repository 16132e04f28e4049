#pragma once

#include "core/store/sqlite/Database.h"

namespace baton::store {

/// That a browser context has a saved login.
struct LoginCopyRecord {
    QString contextId;
    QString name;
    /// The session that writes its changes back. Empty if none does.
    QString sessionKey;
    QString version;
    /// Negative if the vault has changes that the context has not seen.
    int revision = 0;
    QStringList sites;
};

/// Remembers the logins of attached browsers, which outlive their sessions and the broker.
class LoginCopyStore {
public:
    explicit LoginCopyStore(Database& database) : database_(database) {}

    void put(const LoginCopyRecord& copy, TimePoint at);
    void rename(const QString& name, const QString& newName);
    /// Nothing tells of the end of a browser that is not attached.
    void forgetOlderThan(TimePoint time);

    std::vector<LoginCopyRecord> inContext(const QString& contextId) const;
    std::vector<LoginCopyRecord> ofSession(const QString& sessionKey) const;

private:
    Database& database_;
};

} // namespace baton::store
