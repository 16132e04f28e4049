#pragma once

#include "core/async/Task.h"
#include "core/platform/Home.h"

namespace baton::vault {

inline constexpr qsizetype keySize = 32;

/// Where the keys of sealed files are. Every failure throws, with a remedy, within seconds.
class KeySource {
public:
    virtual ~KeySource() = default;

    /// Each sealed file records this, so that opening it with another kind of source gives a clear error.
    virtual QString kind() const = 0;
    /// Makes a key for an id that has never been used. The key is stored by the time the task ends.
    virtual Task<QByteArray> create(QString id) = 0;
    virtual Task<QByteArray> read(QString id) = 0;
    /// Fails where `read` would ask a person for a password.
    virtual Task<QByteArray> readIfUnlocked(QString id) { return read(id); }
    virtual Task<> remove(QString id) = 0;
    /// Whether `create` is known to ask no person for a password now. It never throws.
    virtual Task<bool> isUnlocked() { co_return true; }

    /// Fails the calls that still wait, so that their callers finish before the event loop does.
    virtual void abandon() {}

    /// Makes a key and removes it again. Gives the name of the place that new keys go to.
    virtual Task<QString> probe() = 0;
};

/// The OS keychain, unless `keyFile` names a file. There is no fallback from one to the other.
std::unique_ptr<KeySource> makeKeySource(const Home& home, const QString& keyFile);

} // namespace baton::vault
