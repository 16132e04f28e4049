#include "core/vault/SecretStore.h"

#include "core/errors/Language.h"

namespace baton::vault {

Error keychainUnusable(const QString& reason, const QString& more) {
    return {ErrorCode::Unavailable,
            (QString("The keychain cannot be used: %1.").arg(reason) + ' ' + more).trimmed(),
            "Unlock it, or install a Secret Service such as gnome-keyring. "
            "On a server, set \"vault_key_file\" in settings.json."};
}

Error keychainSilent() {
    return keychainUnusable(phrase("it does not answer, and may be locked"));
}

} // namespace baton::vault
