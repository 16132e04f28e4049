#include "core/vault/KeySource.h"

#include "core/vault/KeyFile.h"
#include "core/vault/Keychain.h"

namespace baton::vault {

std::unique_ptr<KeySource> makeKeySource(const Home& home, const QString& keyFile) {
    if (keyFile.isEmpty())
        return std::make_unique<Keychain>(home);
    return std::make_unique<KeyFile>(keyFile);
}

} // namespace baton::vault
