#include "core/chromium/assist/Printing.h"

#include "core/json/Json.h"
#include "core/net/Urls.h"

#include <QScopeGuard>

namespace baton::assist {
namespace {

using protocol::FilePurpose;

constexpr Duration printingTime = 2min;

QString asPdfName(const QString& title) {
    constexpr int longestTitle = 100;
    const QString name = title.simplified().replace('/', '_').left(longestTitle);
    return name.endsWith(u".pdf", Qt::CaseInsensitive) ? name : (name.isEmpty() ? "page" : name) + ".pdf";
}

} // namespace

Printing::Printing(chromium::Tab& tab, PageScript& script, const PdfViewers& viewers, FileOffers& offers)
    : tab_(&tab), script_(script), viewers_(viewers), offers_(offers) {
    connect(&script, &PageScript::received, this, &Printing::handleMessage);
    connect(&tab, &chromium::Tab::documentGone, this, [this](const QString& frameId) {
        // Some pages reload themselves to take back what they showed for printing.
        if (frameId == tab_->id() && (markupOrigin_.isEmpty() || markupOrigin_ != webOriginOf(tab_->url())))
            tab_->prompts().withdraw(prompt_);
    });
}

Printing::~Printing() {
    if (tab_)
        tab_->prompts().withdraw(prompt_);
}

Task<> Printing::offerPage() {
    return offer({}, FilePurpose::Print);
}

void Printing::handleMessage(const chromium::Frame& frame, const QString& topic, const QJsonObject& body) {
    if (topic == u"print")
        ask(webOriginOf(body[u"origin"].toString()), body);
    else if (topic == u"pdf_button")
        tasks_.start(ignoringFailure(pressViewerButton(frame.session, body[u"saves"].toBool())));
}

Task<> Printing::pressViewerButton(cdp::Session viewer, bool saves) {
    const std::vector<PdfViewers::Document> documents = co_await viewers_.documents();
    for (const PdfViewers::Document& document : documents) {
        if (document.viewer.id() != viewer.id())
            continue;
        const QJsonObject request = json::object("pdf", document.url);
        if (saves)
            co_await offer(request, FilePurpose::Download);
        else
            ask(webOriginOf(document.url), request);
    }
}

void Printing::ask(const QString& origin, const QJsonObject& request) {
    if (!tab_)
        return;
    tab_->prompts().withdraw(prompt_);
    markupOrigin_ = request.contains(u"html") ? origin : QString();
    prompt_ = tab_->prompts().raise({.kind = protocol::PromptKind::Print, .origin = origin},
                                    std::bind_front(&Printing::takeAnswer, this, request));
}

Task<> Printing::takeAnswer(QJsonObject request, protocol::Answer answer) {
    const auto letPageGoOn = qScopeGuard([this] { script_.callAtOnce("endPrint"); });
    if (answer.accept)
        co_await offer(request, FilePurpose::Print);
}

Task<> Printing::offer(QJsonObject request, FilePurpose purpose) {
    if (tab_ && blocksPage(tab_->prompts().current().kind))
        throw Error(ErrorCode::Conflict, "The page is waiting for an answer, and cannot be printed.",
                    "Answer it first.");
    const Lease turn = co_await turns_.take(QString());
    const std::vector<PdfViewers::Document> documents = co_await viewers_.documents();
    if (!tab_)
        throw cdp::pageClosed();
    const QString url = request.value(u"pdf").toString(tab_->url()).section('#', 0, 0);
    std::optional<PdfViewers::Document> document;
    for (const PdfViewers::Document& each : documents)
        if (each.url.section('#', 0, 0) == url)
            document = each;
    const QString id = offers_.begin(purpose, asPdfName(document ? document->name : tab_->title()));
    if (document || request.contains(u"pdf"))
        co_await offers_.complete(id, copyDocument(id, document));
    else
        co_await offers_.complete(id, render(id, request));
}

Task<> Printing::copyDocument(QString offer, std::optional<PdfViewers::Document> document) {
    if (!document)
        throw Error(ErrorCode::Conflict, "The page no longer shows that PDF.");
    const ByteStream::Ptr stream = co_await PdfViewers::read(*document);
    co_await pour(stream, &offers_, offer);
}

Task<> Printing::render(QString offer, QJsonObject request) {
    const chromium::Frame top{tab_->session(), tab_->id()};
    const auto removing = qScopeGuard([this] { script_.callAtOnce("removeLayout"); });
    // A page could read what is laid out in it, so another origin's frame is printed as a part of the page.
    if (request.contains(u"html") &&
        webOriginOf(request.value(u"origin").toString()) == webOriginOf(tab_->url()) &&
        request.value(u"origin") != "null")
        co_await script_.callAndWait(top, "layOut", request);
    const QJsonObject printed = co_await top.session.call(
        "Page.printToPDF", json::object("transferMode", "ReturnAsStream", "preferCSSPageSize", true),
        printingTime);
    const auto stream = std::make_shared<const ByteStream>(top.session, printed[u"stream"].toString());
    co_await pour(stream, &offers_, offer);
}

} // namespace baton::assist
