#include "core/fido/Attestation.h"

#include "core/fido/Device.h"
#include "core/webauthn/Rules.h"

#include <QCborMap>

#include <fido/eddsa.h>
#include <fido/es256.h>
#include <fido/rs256.h>
#include <openssl/x509.h>

namespace baton::fido {
namespace {

// In the authenticator's data, after the relying party's hash, the flags and the counter.
constexpr qsizetype modelIdAt = 37;
constexpr qsizetype modelIdSize = 16;

template <class Key>
EVP_PKEY* convert(const fido_cred_t* credential, Key* made, void (*release)(Key**),
                  int (*read)(Key*, const void*, std::size_t), EVP_PKEY* (*write)(const Key*)) {
    const auto key = own(made, release);
    const int status = read(key.get(), fido_cred_pubkey_ptr(credential), fido_cred_pubkey_len(credential));
    return status == FIDO_OK ? write(key.get()) : nullptr;
}

/// As a DER SubjectPublicKeyInfo.
QByteArray publicKeyOf(const fido_cred_t* credential) {
    const int type = fido_cred_type(credential);
    const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
        type == COSE_ES256
            ? convert(credential, es256_pk_new(), es256_pk_free, es256_pk_from_ptr, es256_pk_to_EVP_PKEY)
        : type == COSE_RS256
            ? convert(credential, rs256_pk_new(), rs256_pk_free, rs256_pk_from_ptr, rs256_pk_to_EVP_PKEY)
            : convert(credential, eddsa_pk_new(), eddsa_pk_free, eddsa_pk_from_ptr, eddsa_pk_to_EVP_PKEY),
        EVP_PKEY_free);
    if (!key)
        return {};
    QByteArray der(i2d_PUBKEY(key.get(), nullptr), '\0');
    auto* end = reinterpret_cast<unsigned char*>(der.data());
    i2d_PUBKEY(key.get(), &end);
    return der;
}

} // namespace

protocol::KeyResult describe(const fido_cred_t* credential, bool attests) {
    QByteArray data = copyOf(fido_cred_authdata_raw_ptr(credential), fido_cred_authdata_raw_len(credential));
    const QByteArray statement = copyOf(fido_cred_attstmt_ptr(credential), fido_cred_attstmt_len(credential));
    if (!attests)
        data.replace(modelIdAt, modelIdSize, QByteArray(modelIdSize, '\0'));
    const QCborMap object{{"fmt", attests ? fido_cred_fmt(credential) : "none"},
                          {"attStmt", attests ? QCborValue::fromCbor(statement).toMap() : QCborMap()},
                          {"authData", data}};
    return {.id = webauthn::textOf(copyOf(fido_cred_id_ptr(credential), fido_cred_id_len(credential))),
            .authenticatorData = webauthn::textOf(data),
            .attestation = webauthn::textOf(object.toCborValue().toCbor()),
            .publicKey = webauthn::textOf(publicKeyOf(credential)),
            .algorithm = fido_cred_type(credential)};
}

} // namespace baton::fido
