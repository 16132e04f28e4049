#pragma once

#include "core/types/EnumNames.h"

#include <QString>

namespace baton::page {

enum class DownloadState { InProgress, Completed, Failed };

constexpr auto namesOf(DownloadState /*tag*/) {
    return std::array{"in_progress", "completed", "failed"};
}

struct Download {
    QString id;
    /// The name that the site suggested.
    QString name;
    DownloadState state = DownloadState::InProgress;
    qint64 size = 0;
    /// Empty until the download is complete, and again once another has overwritten the file.
    QString path;
};

} // namespace baton::page
