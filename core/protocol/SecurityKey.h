#pragma once

#include <QString>

#include <array>
#include <vector>

/// A WebAuthn ceremony on its way between a page and the key on an operator's desk. Bytes are in base64url.
namespace baton::protocol {

enum class Wish { Discouraged, Preferred, Required };
constexpr auto namesOf(Wish /*tag*/) {
    return std::array{"discouraged", "preferred", "required"};
}

/// When a key may use a credential without its PIN or a fingerprint: CTAP's `credProtect`, by its levels.
enum class Protection { Unspecified, Optional, OptionalWithId, Required };
constexpr auto namesOf(Protection /*tag*/) {
    return std::array{"unspecified", "optional", "optional_with_id", "required"};
}

struct KeyRequest {
    /// The origin of the frame that asks, as the browser reports it.
    QString origin;
    /// Empty unless a frame above it has another origin.
    QString topOrigin;
    QString rpId;
    QString challenge;
    /// The ids of the credentials that may sign in or, for a registration, that exist already.
    std::vector<QString> credentials;
    Wish verification = Wish::Preferred;

    /// The site registers a new credential, which the remaining fields describe.
    bool creates = false;
    QString rpName;
    QString userId;
    QString userName;
    QString userDisplayName;
    /// The most wanted first.
    std::vector<int> algorithms;
    Wish residentKey = Wish::Discouraged;
    /// The site wants to know the key's make.
    bool attests = false;
    Protection protection = Protection::Unspecified;
    /// A key that cannot give that protection must not be used.
    bool enforcesProtection = false;

    void fields(auto&& visit) {
        visit("origin", origin);
        visit("top_origin", topOrigin);
        visit("rp_id", rpId);
        visit("challenge", challenge);
        visit("credentials", credentials);
        visit("verification", verification);
        visit("creates", creates);
        visit("rp_name", rpName);
        visit("user_id", userId);
        visit("user_name", userName);
        visit("user_display_name", userDisplayName);
        visit("algorithms", algorithms);
        visit("resident_key", residentKey);
        visit("attests", attests);
        visit("protection", protection);
        visit("enforces_protection", enforcesProtection);
    }
};

struct KeyResult {
    /// The key holds one of the credentials that the site has registered. Nothing else is set.
    bool excluded = false;
    QString id;
    QString clientData;
    QString authenticatorData;
    // Of a sign-in.
    QString signature;
    QString userHandle;
    // Of a registration.
    QString attestation;
    QString publicKey;
    int algorithm = 0;
    bool resident = false;

    void fields(auto&& visit) {
        visit("excluded", excluded);
        visit("id", id);
        visit("client_data", clientData);
        visit("authenticator_data", authenticatorData);
        visit("signature", signature);
        visit("user_handle", userHandle);
        visit("attestation", attestation);
        visit("public_key", publicKey);
        visit("algorithm", algorithm);
        visit("resident", resident);
    }
};

} // namespace baton::protocol
