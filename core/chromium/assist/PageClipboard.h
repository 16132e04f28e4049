#pragma once

#include "core/chromium/assist/PdfViewers.h"
#include "core/chromium/assist/Workbench.h"

#include <QDeadlineTimer>

namespace baton::assist {

/// Joins a tab to the operator's clipboard. Nothing is written to the browser's own, which all its contexts
/// share, and nothing on that reaches the page. The page's side is clipboard.js and stand-ins.js.
class PageClipboard : public QObject {
    Q_OBJECT

public:
    PageClipboard(chromium::Tab& tab, PageScript& script, const PdfViewers& viewers, Workbench& workbench);

    /// `page::Assist` describes it.
    Task<QString> edit(protocol::Edit edit);
    /// The page may copy nothing until the next click or key.
    void forgetGesture() { copiesLeft_ = 0; }

signals:
    /// The page has copied this by itself, just after the operator's click or key.
    void copied(const baton::protocol::Clip& clip);
    void failed(const baton::Message& why);

private:
    void takeCopy(const QJsonObject& body);
    /// Whether the text is still to be inserted.
    Task<bool> finishPaste(cdp::Session page, std::vector<chromium::Frame> frames);

    chromium::Tab& tab_;
    PageScript& script_;
    const PdfViewers& viewers_;
    Workbench& workbench_;
    QDeadlineTimer gesture_;
    int copiesLeft_ = 0;
    /// The frames in which a paste has begun. A frame inside a closed shadow root shares the focus with its
    /// parent.
    std::vector<chromium::Frame> pasting_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
