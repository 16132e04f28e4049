#include "core/vault/Keychain.h"

#include "core/base/Random.h"

#include <qt6keychain/keychain.h>

namespace baton::vault {
namespace {

constexpr auto service = "Baton";
// A job on a locked keyring can wait for ever.
constexpr Duration patience = 5s;

Error unusable(const QString& reason) {
    return {ErrorCode::Unavailable, QString("The keychain cannot be used: %1.").arg(reason),
            "Unlock it, or install a Secret Service such as gnome-keyring. "
            "On a server, set \"vault_key_file\" in settings.json."};
}

/// Starts a job, which deletes itself, and gives the text that it read.
Deferred<QString> run(QKeychain::Job* job, const QString& id) {
    const Deferred<QString> done;
    job->setKey(id);
    QObject::connect(job, &QKeychain::Job::finished, job, [job, done] {
        auto* read = qobject_cast<QKeychain::ReadPasswordJob*>(job);
        // A locked keyring gives this answer too, so it never proves that a key is gone.
        if (job->error() == QKeychain::EntryNotFound)
            done.reject(unusable("it is locked, or no longer has the key"));
        else if (job->error() != QKeychain::NoError)
            done.reject(unusable(job->errorString()));
        else
            done.resolve(read ? read->textData() : QString());
    });
    job->start();
    return done.rejectAfter(patience, unusable("it does not answer, and may be locked"));
}

} // namespace

Deferred<QString> readEntry(const QString& id) {
    return run(new QKeychain::ReadPasswordJob(service), id);
}

Deferred<QString> writeEntry(const QString& id, const QString& text) {
    auto* write = new QKeychain::WritePasswordJob(service);
    write->setTextData(text);
    return run(write, id);
}

Deferred<QString> removeEntry(const QString& id) {
    return run(new QKeychain::DeletePasswordJob(service), id);
}

Task<QByteArray> Keychain::create(QString id) {
    const QByteArray key = randomBytes(keySize);
    co_await writeEntry(id, key.toHex());
    const QByteArray stored = co_await read(id);
    if (stored != key)
        throw unusable("it did not keep what was written");
    co_return key;
}

Task<QByteArray> Keychain::read(QString id) {
    const QString text = co_await readEntry(id);
    const QByteArray key = QByteArray::fromHex(text.toLatin1());
    if (key.size() != keySize)
        throw unusable("its entry is not a key");
    co_return key;
}

Task<> Keychain::remove(QString id) {
    co_await removeEntry(id);
}

} // namespace baton::vault
