#include "core/chromium/browser/Downloads.h"

#include "core/types/Limits.h"

namespace baton::chromium {

void Downloads::follow(const cdp::Message& event) {
    if (!event.method().startsWith(u"Browser.download"))
        return;
    const QJsonObject params = event.params();
    const QString id = params[u"guid"].toString();
    if (event.method() == u"Browser.downloadWillBegin") {
        downloads_.push_back({id, params[u"suggestedFilename"].toString()});
        if (std::ssize(downloads_) > limits::listedDownloads)
            downloads_.pop_front();
        return;
    }
    const QString path = params[u"filePath"].toString();
    for (page::Download& download : downloads_) {
        if (download.path == path)
            download.path.clear();
        if (download.id != id)
            continue;
        download.size = params[u"receivedBytes"].toInteger();
        if (params[u"state"] == "completed") {
            download.state = page::DownloadState::Completed;
            download.path = path;
        } else if (params[u"state"] == "canceled") {
            download.state = page::DownloadState::Failed;
        }
    }
}

} // namespace baton::chromium
