#pragma once

#include "core/store/sqlite/Audit.h"
#include "core/store/sqlite/TokenStore.h"

#include <QObject>

namespace baton::broker {

/// Who is who.
class Tokens : public QObject {
    Q_OBJECT

public:
    /// A broker that is not shared gives the grants by role.
    Tokens(store::Database& database, store::Audit& audit, bool isShared, Clock clock)
        : store_(database), audit_(audit), isShared_(isShared), clock_(std::move(clock)) {}

    /// Throws `Unauthorized` for a token that is missing, unknown or revoked.
    Principal authenticate(const QString& token) const;

    /// The same for a token that is known by its id, such as a session's owner.
    Principal identify(const QString& id) const;
    QString add(const Principal& who, Principal wanted);
    void revoke(const Principal& who, const QString& name);
    std::vector<Principal> list(const Principal& who) const;

    /// The token of endpoint.json for a role, named after that role: `known` if it is still good, or
    /// else a new one in its place.
    QString keepBuiltIn(Role role, const QString& known);

signals:
    void revoked(const QString& tokenId);

private:
    Principal withGrants(Principal who) const;

    store::TokenStore store_;
    store::Audit& audit_;
    bool isShared_;
    Clock clock_;
};

} // namespace baton::broker
