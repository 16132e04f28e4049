#include "core/api/native/FileRoutes.h"

#include "core/api/common/Requests.h"
#include "core/broker/SessionAccess.h"
#include "core/http/FileResponse.h"
#include "core/json/Json.h"

#include <QFile>
#include <QJsonArray>

namespace baton::api {
namespace {

using http::Response;

Task<page::Browser::Ptr> browserOf(Call call) {
    const broker::Session* session =
        co_await call.broker.sessions().open(call.who, readSessionName(call.request));
    co_return broker::browserWithFiles(call.broker, call.who, session->record().key);
}

Task<> admitUpload(Call head) {
    co_await browserOf(head);
}

QJsonObject describe(page::Browser& browser, const page::Download& download) {
    return browser.withoutPasswords(json::object("id", download.id, "name", download.name, "state",
                                                 nameOf(download.state), "size", download.size));
}

Task<Response> listDownloads(Call call) {
    const page::Browser::Ptr browser = co_await browserOf(call);
    QJsonArray downloads;
    for (const page::Download& download : browser->downloads())
        if (download.state != page::DownloadState::Completed || QFile::exists(download.path))
            downloads.append(describe(*browser, download));
    co_return Response::json(json::object("downloads", downloads));
}

Task<Response> getDownload(Call call) {
    const page::Browser::Ptr browser = co_await browserOf(call);
    const auto& all = browser->downloads();
    const auto found = std::ranges::find(all, call.request.params["id"], &page::Download::id);
    if (found == all.end())
        throw Error(ErrorCode::NotFound, "The session has no such download.");
    if (found->state == page::DownloadState::InProgress)
        throw Error(ErrorCode::Conflict, "The download is still in progress.");
    if (found->state == page::DownloadState::Failed)
        throw Error(ErrorCode::Conflict, "The download has failed.");
    if (found->path.isEmpty())
        throw Error(ErrorCode::NotFound, "A later download of the same name has replaced this one.");
    co_return http::fileResponse(found->path, describe(*browser, *found).value(u"name").toString());
}

Task<Response> upload(Call call) {
    const page::Browser::Ptr browser = co_await browserOf(call);
    const QString name = readQuery(call.request, QStringList()).requiredText("name", limits::url);
    const QString path = co_await browser->storeUpload(name, call.request.body);
    co_return Response::json(json::object("path", path, "size", call.request.body.size()), 201);
}

} // namespace

void addFileRoutes(ApiRouter& router) {
    const QByteArray session = sessionRoute;
    router.add("GET", session + "/downloads", listDownloads);
    router.add("GET", session + "/downloads/{id}", getDownload);
    router.add("POST", session + "/uploads", upload,
               ApiRouter::Body{.limit = limits::storedUpload, .awaitedCheck = admitUpload});
}

} // namespace baton::api
