#include "core/vault/SealedFolder.h"

#include "core/base/Files.h"
#include "core/base/Random.h"

#include <QDir>

namespace baton::vault {

bool SealedFolder::contains(const QString& name) const {
    return QFile::exists(pathOf(name));
}

std::vector<sealed::Head> SealedFolder::heads() const {
    std::vector<sealed::Head> all;
    for (const QFileInfo& file : QDir(folder_).entryInfoList({"*.sealed"}, QDir::Files))
        if (const auto head = sealed::readHead(file.filePath());
            head && pathOf(head->name) == file.filePath())
            all.push_back(*head);
    std::ranges::sort(all, {}, &sealed::Head::name);
    return all;
}

QStringList SealedFolder::names() const {
    QStringList all;
    for (const sealed::Head& head : heads())
        all << head.name;
    return all;
}

Task<Content> SealedFolder::read(QString name) {
    const QString keyId = headOf(name).keyId;
    const QByteArray key = co_await keys_.read(keyId);
    co_return open(name, key);
}

Task<> SealedFolder::update(QString name, std::function<bool(Content&)> change) {
    // Again if another call made or removed the file while this one waited for its key.
    for (;;) {
        const bool existed = contains(name);
        const QString keyId = existed ? headOf(name).keyId : randomId("key");
        auto fetching = existed ? keys_.read(keyId) : keys_.create(keyId);
        const QByteArray key = co_await fetching;
        if (contains(name) != existed) {
            if (!existed)
                co_await keys_.remove(keyId);
            continue;
        }
        Content content = existed ? open(name, key) : Content();
        if (!change(content))
            co_return;
        const sealed::Head head{
            .name = name, .keyId = keyId, .keyKind = keys_.kind(), .about = content.about};
        try {
            makePrivateFolder(folder_);
            writePrivateFile(pathOf(name), sealed::seal(head, content.parts, key));
        } catch (const Error&) {
            if (!existed)
                detach(keys_.remove(keyId));
            throw;
        }
        co_return;
    }
}

Task<> SealedFolder::remove(QString name) {
    // A locked keyring says that it has deleted a key when it has not.
    co_await keys_.probe();
    const auto head = sealed::readHead(pathOf(name));
    if (QFile file(pathOf(name)); file.exists() && !file.remove())
        throw Error(ErrorCode::Unavailable,
                    QString("%1 cannot be deleted: %2.").arg(file.fileName(), file.errorString()));
    // A swapped file names the key of another, which must stay.
    if (head && head->name == name)
        co_await detach(keys_.remove(head->keyId));
}

QString SealedFolder::pathOf(const QString& name) const {
    // A hash, so that no name is ever a path.
    return folder_ + '/' + digest(name).left(32) + ".sealed";
}

sealed::Head SealedFolder::headOf(const QString& name) const {
    const auto head = sealed::readHead(pathOf(name));
    if (head && head->version > sealed::formatVersion)
        throw Error(ErrorCode::Conflict, QString("\"%1\" was saved by a newer Baton.").arg(name),
                    "Upgrade Baton.");
    if (!head || head->name != name)
        throw damaged(name);
    if (head->keyKind != keys_.kind())
        throw Error(ErrorCode::Unavailable,
                    QString("\"%1\" was sealed with a %2, and Baton now uses a %3.")
                        .arg(name, head->keyKind, keys_.kind()),
                    "Set \"vault_key_file\" as it was when it was saved.");
    return *head;
}

Content SealedFolder::open(const QString& name, const QByteArray& key) const {
    const auto parts = sealed::open(readFile(pathOf(name)), key);
    if (!parts)
        throw damaged(name);
    return {headOf(name).about, *parts};
}

Error SealedFolder::damaged(const QString& name) const {
    return {ErrorCode::Conflict,
            QString("The file of \"%1\" has been changed or swapped, or its key has: %2.")
                .arg(name, pathOf(name)),
            "Put the original back, or delete the login and sign in again."};
}

} // namespace baton::vault
