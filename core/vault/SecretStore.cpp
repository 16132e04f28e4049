#include "core/vault/SecretStore.h"

namespace baton::vault {

Error keychainUnusable(const Message& reason, const Message& more) {
    return {ErrorCode::Unavailable, Message("The keychain cannot be used: %1.").arg(reason) + more,
            "Unlock it, or install a Secret Service such as gnome-keyring. "
            "On a server, set \"vault_key_file\" in settings.json."};
}

Error keychainTimedOut() {
    return keychainUnusable(Message("it does not answer, and may be locked"));
}

} // namespace baton::vault
