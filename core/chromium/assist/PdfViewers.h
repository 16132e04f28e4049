#pragma once

#include "core/chromium/assist/ByteStream.h"
#include "core/chromium/assist/PageScript.h"

namespace baton::assist {

/// The frames of a tab in which Chromium shows a PDF. Their other side is pdf-viewer.js.
class PdfViewers : public QObject {
public:
    struct Document {
        cdp::Session viewer{nullptr};
        QString url;
        QString name;
    };

    PdfViewers(chromium::Tab& tab, PageScript& script);

    bool isEmpty() const { return sessions().empty(); }
    Task<std::vector<Document>> documents() const;
    /// Copies or selects all. Gives nothing unless a PDF has the focus.
    Task<std::optional<QString>> edit(protocol::EditAction action) const;
    static Task<ByteStream::Ptr> read(Document document);

private:
    std::vector<cdp::Session> sessions() const;

    QPointer<chromium::Tab> tab_;
    QStringList sessionIds_;

    friend TaskScope;
    TaskScope tasks_{cdp::pageClosed};
};

} // namespace baton::assist
