#include "app/ctl/Commands.h"
#include "core/platform/Files.h"
#include "core/platform/Random.h"
#include "core/settings/Settings.h"

#include <QLockFile>

namespace baton::ctl {

void makeKey(const Home& home) {
    home.create();
    // Of two that start at once, the second must not replace the key that the first already uses.
    QLockFile lock(home.lockFile("key"));
    lock.lock();
    if (Settings::load(home).vaultKeyFile.isEmpty())
        writePrivateFile(home.keyFile(), randomSecret().toLatin1() + '\n');
}

} // namespace baton::ctl
