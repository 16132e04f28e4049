#include "core/chromium/assist/PdfViewers.h"

#include "core/chromium/tab/IsolatedWorld.h"
#include "core/json/Json.h"

namespace baton::assist {
namespace {

cdp::Answer callViewer(const cdp::Session& viewer, const QString& function, bool byValue = true) {
    const QString source = '{' + chromium::scriptCall({"pdf-viewer"}, "pdfViewer." + function) + '}';
    return viewer.call("Runtime.evaluate", json::object("expression", chromium::ownScript(source),
                                                        "awaitPromise", true, "returnByValue", byValue));
}

} // namespace

PdfViewers::PdfViewers(chromium::Tab& tab, PageScript& script) : tab_(&tab) {
    connect(&script, &PageScript::received, this, [this](const chromium::Frame& frame, const QString& topic) {
        if (topic == u"pdf" && !sessionIds_.contains(frame.session.id()))
            sessionIds_ << frame.session.id();
    });
}

Task<std::vector<PdfViewers::Document>> PdfViewers::documents() const {
    std::vector<Document> all;
    const std::vector<cdp::Session> viewers = sessions();
    for (const cdp::Session& viewer : viewers) {
        const QJsonObject answer = co_await callViewer(viewer, "describe");
        const QJsonValue about = answer[u"result"][u"value"];
        all.push_back({viewer, about[u"url"].toString(), about[u"name"].toString()});
    }
    co_return all;
}

Task<std::optional<QString>> PdfViewers::edit(protocol::EditAction action) const {
    const QString function = action == protocol::EditAction::SelectAll ? "selectAll" : "selectedText";
    const std::vector<cdp::Session> viewers = sessions();
    for (const cdp::Session& viewer : viewers) {
        const QJsonObject answer = co_await callViewer(viewer, function);
        if (const QJsonValue text = answer[u"result"][u"value"]; text.isString())
            co_return text.toString();
    }
    co_return std::nullopt;
}

Task<ByteStream::Ptr> PdfViewers::read(Document document) {
    const QJsonObject answer = co_await callViewer(document.viewer, "read", false);
    if (answer[u"result"][u"className"] != "Blob")
        throw Error(ErrorCode::Conflict, "The browser's viewer does not give the PDF.",
                    "Wait until it has loaded, and try again.");
    co_return co_await ByteStream::ofBlob(document.viewer, answer[u"result"][u"objectId"].toString());
}

std::vector<cdp::Session> PdfViewers::sessions() const {
    std::vector<cdp::Session> all = tab_ ? tab_->sessions() : std::vector<cdp::Session>();
    std::erase_if(all, [this](const cdp::Session& each) { return !sessionIds_.contains(each.id()); });
    return all;
}

} // namespace baton::assist
