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
            "Install a Secret Service such as gnome-keyring, and run Baton in a desktop session where it is "
            "unlocked."};
}

/// Starts a job, which deletes itself, and gives the text that it read.
Deferred<QString> run(QKeychain::Job* job, const QString& key) {
    const Deferred<QString> done;
    job->setKey(key);
    QObject::connect(job, &QKeychain::Job::finished, job, [job, done] {
        auto* read = qobject_cast<QKeychain::ReadPasswordJob*>(job);
        if (job->error() != QKeychain::NoError)
            done.reject(unusable(job->errorString()));
        else
            done.resolve(read ? read->textData() : QString());
    });
    job->start();
    return done.rejectAfter(patience, unusable("it does not answer, and may be locked"));
}

} // namespace

Task<> probeKeychain() {
    const QString key = randomId("probe");
    auto* write = new QKeychain::WritePasswordJob(service);
    write->setTextData(key);
    co_await run(write, key);
    const QString stored = co_await run(new QKeychain::ReadPasswordJob(service), key);
    co_await run(new QKeychain::DeletePasswordJob(service), key);
    if (stored != key)
        throw unusable("it did not keep what was written");
}

} // namespace baton::vault
