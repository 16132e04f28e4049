#pragma once

#include "core/types/EnumNames.h"
#include "core/chromium/cdp/Message.h"

#include <deque>

namespace baton::chromium {

enum class DownloadState { InProgress, Completed, Failed };
constexpr auto namesOf(DownloadState /*tag*/) {
    return std::array{"in_progress", "completed", "failed"};
}

struct Download {
    QString id;
    /// As the site suggested it.
    QString name;
    DownloadState state = DownloadState::InProgress;
    qint64 size = 0;
    /// Empty until it is complete, and once another has overwritten it.
    QString path;
};

/// The latest downloads of a browser that tells of them.
class Downloads {
public:
    /// Takes the events of the browser's root session.
    void follow(const cdp::Message& event);

    /// The oldest first.
    const std::deque<Download>& all() const { return downloads_; }

private:
    std::deque<Download> downloads_;
};

} // namespace baton::chromium
