#pragma once

#include "core/async/Deferred.h"

#include <QHash>
#include <QStringList>

namespace baton::store {

/// Says that a browser context has a copy of a saved login.
struct LoginCopyRecord {
    QString contextId;
    QString name;
    /// The session that writes the copy's changes back. Empty if none does.
    QString sessionKey;
    QString version;
    /// Negative if the vault has changes that the context has not seen.
    int revision = 0;
    QStringList sites;
};

/// What is known about saved logins, apart from their values, which are in the vault.
class Logins {
public:
    virtual ~Logins() = default;

    /// When each login was last put into a browser, by name.
    virtual Deferred<QHash<QString, TimePoint>> lastUses() = 0;
    virtual Deferred<> noteUse(QString name, TimePoint at) = 0;
    virtual Deferred<> forgetUse(QString name) = 0;

    /// Copies are stored because an attached browser outlives its session and the broker.
    virtual Deferred<> putCopy(LoginCopyRecord copy, TimePoint at) = 0;
    virtual Deferred<std::vector<LoginCopyRecord>> copiesIn(QString contextId) = 0;
    virtual Deferred<std::vector<LoginCopyRecord>> copiesOf(QString sessionKey) = 0;
    /// Nothing reports the end of a browser that is not attached, so old records must expire.
    virtual Deferred<> forgetCopiesBefore(TimePoint time) = 0;

    /// Moves the last use and the copies to the new name.
    virtual Deferred<> rename(QString name, QString newName) = 0;
};

} // namespace baton::store
