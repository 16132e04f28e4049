#include "core/vault/Keychain.h"

#include "core/platform/Random.h"
#include "core/vault/SecretStores.h"

#include <QAbstractEventDispatcher>
#include <QCoreApplication>
#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>

namespace baton::vault {
namespace {

// A job on a locked keyring can wait for ever.
constexpr Duration jobTimeout = 5s;
constexpr Duration lockCheckTimeout = 1s;
// Several, so that one keychain's password prompt does not hold up the other's jobs.
constexpr int mostThreads = 8;

/// Unlike `Workers`, it outlives the brokers, which must not wait for a password prompt as they stop.
QThreadPool& keychainThreads() {
    static QThreadPool* const pool = [] {
        auto* made = new QThreadPool;
        made->setObjectName("keychain");
        made->setMaxThreadCount(mostThreads);
        made->moveToThread(QCoreApplication::instance()->thread());
        qAddPostRoutine([] {
            keychainThreads().clear();
            cancelSecretServiceCalls();
            keychainThreads().waitForDone(jobTimeout.count());
        });
        return made;
    }();
    return *pool;
}

template <class Job, class T = std::invoke_result_t<Job, SecretStores&>>
Deferred<T> run(const Home& home, Job job, Duration allowed = jobTimeout) {
    using Outcome = std::variant<T, Error>;
    const Deferred<T> done;
    const auto promise = std::make_shared<QPromise<Outcome>>();
    auto* watcher = new QFutureWatcher<Outcome>(QAbstractEventDispatcher::instance());
    QObject::connect(watcher, &QFutureWatcherBase::resultReadyAt, watcher, [watcher, done] {
        watcher->deleteLater();
        const Outcome outcome = watcher->result();
        if (const T* value = std::get_if<T>(&outcome))
            done.resolve(*value);
        else
            done.reject(std::get<Error>(outcome));
    });
    watcher->setFuture(promise->future());
    promise->start();
    keychainThreads().start(
        [promise, job, notes = home.vaultFolder("keys"), deadline = QDeadlineTimer(allowed)] {
            try {
                SecretStores stores(notes, deadline);
                promise->addResult(Outcome(job(stores)));
            } catch (const Error& error) {
                promise->addResult(Outcome(error));
            }
            promise->finish();
        });
    return done.rejectAfter(allowed, keychainTimedOut());
}

Deferred<QString> readEntry(const Home& home, const QString& id, Prompting prompting) {
    return run(home, [id, prompting](SecretStores& stores) { return stores.read(id, prompting); });
}

QByteArray keyIn(const QString& entry) {
    const QByteArray key = QByteArray::fromHex(entry.toLatin1());
    if (key.size() != keySize)
        throw keychainUnusable(Message("its entry is not a key"));
    return key;
}

} // namespace

Deferred<QString> readEntry(const Home& home, const QString& id) {
    return readEntry(home, id, Prompting::Allowed);
}

Deferred<QString> addEntry(const Home& home, const QString& id, const QString& text) {
    return run(home, [id, text](SecretStores& stores) {
        stores.add(id, text);
        return QString();
    });
}

Deferred<QString> removeEntry(const Home& home, const QString& id) {
    return run(home, [id](SecretStores& stores) {
        stores.remove(id);
        return QString();
    });
}

Deferred<std::vector<Whereabouts>> locateEntries(const Home& home, const QStringList& ids) {
    return run(home, [ids](SecretStores& stores) {
        std::vector<Whereabouts> all;
        for (const QString& id : ids) {
            try {
                all.emplace_back(stores.locate(id));
            } catch (const Error& error) {
                all.emplace_back(error);
            }
        }
        return all;
    });
}

Task<QByteArray> Keychain::create(QString id) {
    const QByteArray key = randomBytes(keySize);
    co_await track(addEntry(home_, id, key.toHex()));
    co_return key;
}

Task<QByteArray> Keychain::read(QString id) {
    const QString entry = co_await track(readEntry(home_, id, Prompting::Allowed));
    co_return keyIn(entry);
}

Task<QByteArray> Keychain::readIfUnlocked(QString id) {
    const QString entry = co_await track(readEntry(home_, id, Prompting::Forbidden));
    co_return keyIn(entry);
}

Task<> Keychain::remove(QString id) {
    co_await track(removeEntry(home_, id));
}

Task<bool> Keychain::isUnlocked() {
    const Deferred<bool> answer = run(home_, std::mem_fn(&SecretStores::isUnlocked), lockCheckTimeout);
    try {
        co_return co_await answer;
    } catch (const Error&) {
        co_return false;
    }
}

Task<QString> Keychain::probe() {
    const Deferred<QString> place = track(run(home_, std::mem_fn(&SecretStores::probe)));
    co_return co_await place;
}

void Keychain::abandon() {
    for (const Deferred<QString>& job : std::exchange(jobs_, {}))
        job.reject({ErrorCode::Unavailable, "Baton is stopping."});
}

Deferred<QString> Keychain::track(const Deferred<QString>& job) {
    std::erase_if(jobs_, [](const Deferred<QString>& each) { return each.isSettled(); });
    return jobs_.emplace_back(job);
}

} // namespace baton::vault
