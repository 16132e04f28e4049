#pragma once

#include "core/async/Workers.h"
#include "core/vault/KeySource.h"
#include "core/vault/SealedFile.h"

namespace baton::vault {

struct Content {
    /// Stays readable without the key, so it holds no secret.
    QJsonObject about;
    /// Empty for a name that has no file.
    QByteArrayList parts;
};

/// Named secrets, each in one file under a key of its own. A file is replaced in one atomic step, and only
/// after it has opened. A key is never replaced.
class SealedFolder {
public:
    /// With a `worker`, which must have one thread, files are opened, sealed and written there.
    SealedFolder(QString folder, KeySource& keys, Workers* worker = nullptr)
        : folder_(std::move(folder)), keys_(keys), keyKind_(keys.kind()), worker_(worker) {}

    bool contains(const QString& name) const;
    /// Needs no key. Files that are not where their name belongs are left out.
    std::vector<sealed::Head> heads() const;
    std::optional<sealed::Head> head(const QString& name) const;
    QStringList names() const;

    Task<Content> read(QString name);
    /// `change` gets what is stored, with no waiting between that and the writing. False from it writes
    /// nothing. It runs on the worker, if there is one.
    Task<> update(QString name, std::function<bool(Content&)> change);
    Task<> remove(QString name);

private:
    template <class Work, class T = std::invoke_result_t<Work>>
    Deferred<T> perform(Work work) const {
        if (worker_)
            return worker_->run(std::move(work));
        const Deferred<T> done;
        done.resolve(work());
        return done;
    }

    /// False if the file is no longer the one that the key was chosen for.
    bool rewrite(const sealed::Head& head, bool existed, const QByteArray& key,
                 const std::function<bool(Content&)>& change) const;
    QString pathOf(const QString& name) const;
    sealed::Head headOf(const QString& name) const;
    Content open(const QString& name, const QByteArray& key) const;
    Error damaged(const QString& name) const;

    QString folder_;
    KeySource& keys_;
    QString keyKind_;
    Workers* worker_;
};

} // namespace baton::vault
