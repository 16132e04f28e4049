#pragma once

#include "core/async/Turns.h"
#include "core/chromium/assist/FileOffers.h"
#include "core/chromium/assist/PdfViewers.h"

namespace baton::assist {

/// Turns a tab's wishes to print into a prompt, and offers a PDF in place of paper. The page's side is
/// stand-ins.js and printing.js.
class Printing : public QObject {
public:
    Printing(chromium::Tab& tab, PageScript& script, const PdfViewers& viewers, FileOffers& offers);
    ~Printing() override;

    /// Offers the whole tab. A failure is reported as the offer's problem.
    Task<> offerPage();

private:
    void handleMessage(const chromium::Frame& frame, const QString& topic, const QJsonObject& body);
    Task<> pressViewerButton(cdp::Session viewer, bool saves);
    /// `request` has a frame's `html`, or the address of a `pdf`, or neither for the whole tab.
    void ask(const QString& origin, const QJsonObject& request);
    Task<> takeAnswer(QJsonObject request, protocol::Answer answer);
    Task<> offer(QJsonObject request, protocol::FilePurpose purpose);
    Task<> copyDocument(QString offer, std::optional<PdfViewers::Document> document);
    Task<> render(QString offer, QJsonObject request);

    QPointer<chromium::Tab> tab_;
    PageScript& script_;
    const PdfViewers& viewers_;
    FileOffers& offers_;
    int prompt_ = 0;
    /// Empty unless the prompt's request has the markup to print.
    QString markupOrigin_;
    Turns turns_;

    friend TaskScope;
    TaskScope tasks_{cdp::pageClosed};
};

} // namespace baton::assist
