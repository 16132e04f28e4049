#include "core/chromium/assist/DownloadedFile.h"

#include "core/errors/Error.h"

#include <QFile>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <optional>

namespace baton::assist {
namespace {

using FileStatus = struct statx;

std::optional<FileStatus> statusOf(int descriptor) {
    FileStatus status{};
    if (::statx(descriptor, "", AT_EMPTY_PATH, STATX_BASIC_STATS | STATX_BTIME, &status) != 0)
        return std::nullopt;
    return status;
}

std::chrono::nanoseconds sinceEpoch(const statx_timestamp& time) {
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

} // namespace

DownloadedFile::~DownloadedFile() {
    if (descriptor_ >= 0)
        ::close(descriptor_);
}

DownloadedFile::Ptr DownloadedFile::open(const QString& path, qint64 size, TimePoint since) {
    // Opening a pipe would otherwise wait for a writer.
    const auto file = std::make_shared<DownloadedFile>(::open(
        QFile::encodeName(path).constData(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC));
    const auto status = statusOf(file->descriptor_);
    if (!status || !S_ISREG(status->stx_mode) || status->stx_nlink != 1 || status->stx_uid != ::geteuid())
        return nullptr;
    file->size_ = static_cast<qint64>(status->stx_size);
    file->written_ = sinceEpoch(status->stx_mtime);
    const auto made = (status->stx_mask & STATX_BTIME) != 0 ? sinceEpoch(status->stx_btime) : file->written_;
    return file->size_ == size && made >= since.time_since_epoch() ? file : nullptr;
}

QByteArray DownloadedFile::read(qint64 offset, qint64 length) const {
    QByteArray piece(length, Qt::Uninitialized);
    const bool isWhole =
        ::pread(descriptor_, piece.data(), static_cast<std::size_t>(length), offset) == length;
    const auto status = statusOf(descriptor_);
    if (!isWhole || !status || static_cast<qint64>(status->stx_size) != size_ ||
        sinceEpoch(status->stx_mtime) != written_)
        throw Error(ErrorCode::Conflict, "The file has changed since it was downloaded.",
                    "Download it again.");
    return piece;
}

} // namespace baton::assist
