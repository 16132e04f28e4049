#include "core/vault/KeySource.h"

#include "core/base/Random.h"
#include "core/vault/KeyFile.h"
#include "core/vault/Keychain.h"

namespace baton::vault {

Task<> KeySource::probe() {
    const QString id = randomId("probe");
    co_await create(id);
    co_await remove(id);
}

std::unique_ptr<KeySource> makeKeySource(const QString& keyFile) {
    if (keyFile.isEmpty())
        return std::make_unique<Keychain>();
    return std::make_unique<KeyFile>(keyFile);
}

} // namespace baton::vault
