#pragma once

#include "core/chromium/assist/ByteStream.h"

namespace baton::chromium {
class Browser;
}

namespace baton::assist {

/// A hidden blank page in a context, for work that must not be done in a site's page. It opens on first use.
class Workbench {
public:
    Workbench(chromium::Browser& browser, QString contextId);
    ~Workbench() { close(); }

    /// False in doubt.
    Task<bool> isClipboardEmpty();
    Task<QByteArray> toPng(QByteArray image, QString mime);
    /// A file on the browser's machine, until `close`. Null unless it has this size and was written since
    /// then.
    Task<ByteStream::Ptr> openFile(QString path, qint64 size, TimePoint since);
    void close();

private:
    Task<cdp::Session> open();

    chromium::Browser& browser_;
    QString contextId_;
    /// The id of the page's session.
    std::optional<Deferred<QString>> opened_;
    Deferred<> closing_;

    friend TaskScope;
    TaskScope tasks_;
};

/// Has the browser run its own paste command, which reads its clipboard and gives a trusted event.
cdp::Answer sendPasteCommand(const cdp::Session& page);

} // namespace baton::assist
