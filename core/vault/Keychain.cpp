#include "core/vault/Keychain.h"

#include "core/base/Language.h"
#include "core/base/Overloaded.h"
#include "core/base/Random.h"

#include <QAbstractEventDispatcher>
#include <QCoreApplication>
#include <QFutureWatcher>
#include <QPromise>
#include <QThread>
#include <qt6keychain/keychain.h>

#include <mutex>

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

/// QtKeychain has one queue of jobs for the whole process, and libsecret needs GLib's event loop, which a
/// broker's thread does not run. So all jobs run on this thread.
QObject& keychainThread() {
    static QObject* const worker = new QObject;
    static std::once_flag started;
    std::call_once(started, [] {
        auto* thread = new QThread;
        thread->setObjectName("keychain");
        thread->moveToThread(QCoreApplication::instance()->thread());
        worker->moveToThread(thread);
        thread->start();
        qAddPostRoutine([] {
            worker->thread()->quit();
            worker->thread()->wait(QDeadlineTimer(patience));
        });
    });
    return *worker;
}

using Outcome = std::variant<QString, Error>;

Outcome outcomeOf(const QKeychain::Job& job) {
    // A locked keyring gives this answer too, so it never proves that a key is gone.
    if (job.error() == QKeychain::EntryNotFound)
        return unusable(phrase("it is locked, or no longer has the key"));
    if (job.error() != QKeychain::NoError)
        return unusable(job.errorString());
    const auto* read = qobject_cast<const QKeychain::ReadPasswordJob*>(&job);
    return read ? read->textData() : QString();
}

/// Runs a job, which deletes itself, and gives the text that it read.
Deferred<QString> run(const std::function<QKeychain::Job*()>& makeJob, const QString& id) {
    const Deferred<QString> done;
    const auto promise = std::make_shared<QPromise<Outcome>>();
    auto* watcher = new QFutureWatcher<Outcome>(QAbstractEventDispatcher::instance());
    QObject::connect(watcher, &QFutureWatcherBase::resultReadyAt, watcher, [watcher, done] {
        watcher->deleteLater();
        std::visit(Overloaded{[&](const QString& text) { done.resolve(text); },
                              [&](const Error& error) { done.reject(error); }},
                   watcher->result());
    });
    watcher->setFuture(promise->future());
    promise->start();
    QMetaObject::invokeMethod(&keychainThread(), [makeJob, id, promise] {
        QKeychain::Job* job = makeJob();
        job->setKey(id);
        QObject::connect(job, &QKeychain::Job::finished, job, [job, promise] {
            promise->addResult(outcomeOf(*job));
            promise->finish();
        });
        job->start();
    });
    return done.rejectAfter(patience, unusable(phrase("it does not answer, and may be locked")));
}

} // namespace

Deferred<QString> readEntry(const QString& id) {
    return run([] { return new QKeychain::ReadPasswordJob(service); }, id);
}

Deferred<QString> writeEntry(const QString& id, const QString& text) {
    const auto makeJob = [text] {
        auto* write = new QKeychain::WritePasswordJob(service);
        write->setTextData(text);
        return write;
    };
    return run(makeJob, id);
}

Deferred<QString> removeEntry(const QString& id) {
    return run([] { return new QKeychain::DeletePasswordJob(service); }, id);
}

Task<QByteArray> Keychain::create(QString id) {
    const QByteArray key = randomBytes(keySize);
    co_await track(writeEntry(id, key.toHex()));
    const QByteArray stored = co_await read(id);
    if (stored != key)
        throw unusable(phrase("it did not keep what was written"));
    co_return key;
}

Task<QByteArray> Keychain::read(QString id) {
    const QString text = co_await track(readEntry(id));
    const QByteArray key = QByteArray::fromHex(text.toLatin1());
    if (key.size() != keySize)
        throw unusable(phrase("its entry is not a key"));
    co_return key;
}

Task<> Keychain::remove(QString id) {
    co_await track(removeEntry(id));
}

void Keychain::abandon() {
    for (const Deferred<QString>& job : std::exchange(jobs_, {}))
        job.reject({ErrorCode::Unavailable, "Baton is stopping."});
}

Deferred<QString> Keychain::track(const Deferred<QString>& job) {
    std::erase_if(jobs_, [](const Deferred<QString>& each) { return each.await_ready(); });
    return jobs_.emplace_back(job);
}

} // namespace baton::vault
