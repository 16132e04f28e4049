#include "core/vault/SecretStores.h"

#include "core/platform/Files.h"
#include "core/platform/Log.h"
#include "core/platform/Random.h"
#include "core/vault/BusService.h"

#include <QFile>

namespace baton::vault {
namespace {

bool isKde() {
    return qEnvironmentVariable("XDG_CURRENT_DESKTOP").split(':').contains(u"KDE") ||
           !qEnvironmentVariableIsEmpty("KDE_FULL_SESSION");
}

Error noKeychain() {
    return keychainUnusable(hasSessionBus() ? Message("neither a Secret Service nor KWallet is running")
                                            : Message("there is no session bus at DBUS_SESSION_BUS_ADDRESS"));
}

void writeAndCheck(SecretStore& store, const QString& id, const QString& text) {
    store.write(id, text);
    if (store.read(id) != text)
        throw keychainUnusable(Message("it did not keep what was written"));
}

} // namespace

SecretStores::SecretStores(QString notes, QDeadlineTimer deadline) : notes_(std::move(notes)) {
    if (!hasSessionBus())
        return;
    auto service = makeSecretService(deadline);
    auto wallet = makeKWallet(deadline);
    // A service has no desktop's variables. What KWallet takes as the Secret Service is out of reach once
    // another program has that role, so its own interface is better then too.
    const bool walletFirst =
        isKde() ||
        (wallet->isRunning() && (!service->isRunning() || service->name().startsWith(wallet->name())));
    candidates_.push_back({std::move(service)});
    candidates_.insert(walletFirst ? candidates_.begin() : candidates_.end(), Candidate{std::move(wallet)});
}

QString SecretStores::read(const QString& id, Prompting prompting) {
    SecretStore& store = holderOf(id, prompting);
    note(id, store.name());
    return store.read(id);
}

void SecretStores::add(const QString& id, const QString& text) {
    SecretStore& store = preferred();
    writeAndCheck(store, id, text);
    note(id, store.name());
}

void SecretStores::remove(const QString& id) {
    bool found = false;
    // Once it has been found, no other keychain is started for it.
    for (Candidate& each : candidates_)
        if ((!found || each.store->isRunning()) && each.reach() && each.store->has(id)) {
            each.store->remove(id);
            found = true;
        }
    QFile::remove(notePath(id));
}

QString SecretStores::locate(const QString& id) {
    return holderOf(id, Prompting::Allowed).name();
}

QString SecretStores::probe() {
    SecretStore& store = preferred();
    const QString id = randomId("probe");
    writeAndCheck(store, id, randomSecret());
    store.remove(id);
    return store.name();
}

bool SecretStores::isUnlocked() {
    for (Candidate& each : candidates_)
        if (each.store->isRunning() && each.reach())
            return each.store->isUnlocked();
    return false;
}

bool SecretStores::Candidate::reach() {
    if (!reached)
        reached = store->reach();
    return *reached;
}

SecretStore& SecretStores::preferred() {
    for (Candidate& each : candidates_)
        if (each.reach())
            return *each.store;
    throw noKeychain();
}

SecretStore& SecretStores::holderOf(const QString& id, Prompting prompting) {
    QStringList searched;
    QStringList locked;
    for (Candidate& each : candidates_) {
        if (!each.reach())
            continue;
        SecretStore& store = *each.store;
        if ((prompting == Prompting::Allowed || store.isUnlocked()) && store.has(id))
            return store;
        searched << store.name();
        // Some hide their entries while they are locked.
        if (!store.isUnlocked())
            locked << searched.last();
    }
    throw notFound(id, searched, locked);
}

Error SecretStores::notFound(const QString& id, const QStringList& searched,
                             const QStringList& locked) const {
    const QString place = QString::fromUtf8(readIfThere(notePath(id)));
    if (locked.contains(place))
        return keychainUnusable(Message("it is locked"), Message("The key is in %1.").arg(place));
    if (!place.isEmpty() && !searched.contains(place)) {
        const Message cause = searched.isEmpty()
                                  ? noKeychain().cause()
                                  : keychainUnusable(Message("it does not have the key")).cause();
        return {ErrorCode::Unavailable,
                cause + Message("The key is in %1, which this session does not reach.").arg(place),
                "Start that keychain, or run Baton in a desktop session that has it."};
    }
    if (searched.isEmpty())
        return noKeychain();
    const Message tried = Message("Baton tried %1.").arg(searched.join(", "));
    if (!place.isEmpty())
        return {ErrorCode::Unavailable, keychainUnusable(Message("it no longer has the key"), tried).cause(),
                "Restore the keychain from a backup, or delete what the key sealed and save it again."};
    return {ErrorCode::Unavailable,
            keychainUnusable(Message("it is locked, or does not have the key"), tried).cause(),
            "Unlock it, or run Baton in the desktop session in which the key was made."};
}

QString SecretStores::notePath(const QString& id) const {
    return notes_ + '/' + digest(id).left(32);
}

void SecretStores::note(const QString& id, const QString& place) const {
    try {
        if (readIfThere(notePath(id)) == place.toUtf8())
            return;
        makePrivateFolder(notes_);
        writePrivateFile(notePath(id), place.toUtf8());
    } catch (const Error& error) {
        // A note only makes a later error more exact, so a full disk must not keep a key from being read.
        log::debug(error.message());
    }
}

} // namespace baton::vault
