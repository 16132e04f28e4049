#pragma once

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
    SealedFolder(QString folder, KeySource& keys) : folder_(std::move(folder)), keys_(keys) {}

    bool contains(const QString& name) const;
    /// Needs no key. Files that are not where their name belongs are left out.
    std::vector<sealed::Head> heads() const;
    QStringList names() const;

    Task<Content> read(QString name);
    /// `change` gets what is stored, with no waiting between that and the writing. False from it writes
    /// nothing.
    Task<> update(QString name, std::function<bool(Content&)> change);
    Task<> remove(QString name);

private:
    QString pathOf(const QString& name) const;
    sealed::Head headOf(const QString& name) const;
    Content open(const QString& name, const QByteArray& key) const;
    Error damaged(const QString& name) const;

    QString folder_;
    KeySource& keys_;
};

} // namespace baton::vault
