#include "core/vault/SealedFolder.h"

#include "core/platform/Files.h"
#include "core/platform/Random.h"

#include <QDir>

namespace baton::vault {

bool SealedFolder::contains(const QString& name) const {
    return !removing_.contains(name) && hasFile(name);
}

bool SealedFolder::hasFile(const QString& name) const {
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

std::optional<sealed::Head> SealedFolder::head(const QString& name) const {
    const auto found = sealed::readHead(pathOf(name));
    return found && found->name == name ? found : std::nullopt;
}

Task<Content> SealedFolder::read(QString name) {
    const QString keyId = headOf(name).keyId;
    const QByteArray key = co_await keys_.read(keyId);
    const auto opening = worker_.run([this, name, key] { return open(name, key); });
    co_return co_await opening;
}

Task<> SealedFolder::update(QString name, std::function<bool(Content&)> change) {
    // This repeats if another call made or removed the file while this one waited for its key.
    for (bool done = false; !done;) {
        const bool existed = hasFile(name);
        const sealed::Head head{
            .name = name, .keyId = existed ? headOf(name).keyId : randomId("key"), .keyKind = keyKind_};
        auto fetching = existed ? keys_.read(head.keyId) : keys_.create(head.keyId);
        const QByteArray key = co_await fetching;
        const auto writing = worker_.run([=, this] { return rewrite(head, existed, key, change); });
        co_await writing.settled();
        // Not in a scope guard: if this coroutine is cancelled, the worker may yet write a file with the key.
        if (!existed && this->head(name).value_or(sealed::Head()).keyId != head.keyId)
            tasks_.start(removeKey(head.keyId));
        done = writing.result();
    }
}

bool SealedFolder::rewrite(const sealed::Head& head, bool existed, const QByteArray& key,
                           const std::function<bool(Content&)>& change) const {
    if (hasFile(head.name) != existed || (existed && headOf(head.name).keyId != head.keyId))
        return false;
    Content content = existed ? open(head.name, key) : Content();
    if (!change(content))
        return true;
    sealed::Head described = head;
    described.about = content.about;
    makePrivateFolder(folder_);
    writePrivateFile(pathOf(head.name), sealed::seal(described, content.parts, key));
    return true;
}

Task<> SealedFolder::remove(QString name) {
    // The probe comes first, so that a keychain which is locked or missing leaves the file as it is.
    co_await keys_.probe();
    removing_ << name;
    const auto removing = worker_.run([this, name] {
        // A swapped file names another file's key, which must stay.
        const auto own = head(name);
        removePrivateFile(pathOf(name));
        return own ? own->keyId : QString();
    });
    co_await removing.settled();
    removing_.removeOne(name);
    const QString keyId = removing.result();
    if (!keyId.isEmpty())
        co_await removeKey(keyId);
}

Task<> SealedFolder::removeKey(QString keyId) {
    // No file uses the key, so one that stays behind does no harm.
    co_await ignoringFailure(keys_.remove(keyId));
}

QString SealedFolder::pathOf(const QString& name) const {
    // A hash, so that no name is ever a path.
    return folder_ + '/' + digest(name).left(32) + ".sealed";
}

sealed::Head SealedFolder::headOf(const QString& name) const {
    const auto head = sealed::readHead(pathOf(name));
    if (head && head->version > sealed::formatVersion)
        throw Error(ErrorCode::Conflict, Message("\"%1\" was saved by a newer Baton.").arg(name),
                    "Upgrade Baton.");
    if (!head || head->name != name)
        throw damaged(name);
    if (head->keyKind != keyKind_)
        throw Error(ErrorCode::Unavailable,
                    Message("\"%1\" was sealed with a %2, and Baton now uses a %3.")
                        .arg(name, head->keyKind, keyKind_),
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
            Message("The file of \"%1\" has been changed or swapped, or its key has: %2.")
                .arg(name, pathOf(name)),
            "Put the original back, or delete the login and sign in again."};
}

} // namespace baton::vault
