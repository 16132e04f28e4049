#pragma once

#include "core/types/Time.h"

#include <QByteArray>
#include <QString>

#include <memory>

namespace baton::assist {

/// A download on the broker's own disk. An agent chooses its folder, and may be able to write there, so the
/// path alone proves nothing. Both calls block, and any thread may make them.
class DownloadedFile {
public:
    using Ptr = std::shared_ptr<const DownloadedFile>;

    explicit DownloadedFile(int descriptor) : descriptor_(descriptor) {}
    DownloadedFile(const DownloadedFile&) = delete;
    DownloadedFile& operator=(const DownloadedFile&) = delete;
    ~DownloadedFile();

    /// Null unless the path is the only name of a plain file of this user's, of this size, made since then.
    static Ptr open(const QString& path, qint64 size, TimePoint since);
    /// Still works after the file has been removed or replaced. Throws if it has been written to.
    QByteArray read(qint64 offset, qint64 length) const;

private:
    int descriptor_;
    qint64 size_ = 0;
    std::chrono::nanoseconds written_{};
};

} // namespace baton::assist
