#include "core/api/native/FileRoutes.h"

#include "core/api/common/Links.h"
#include "core/api/common/Requests.h"
#include "core/json/Json.h"
#include "core/chromium/launch/UploadFolder.h"
#include "core/chromium/gateway/PauseRecord.h"
#include "core/http/FileResponse.h"

#include <QFile>
#include <QJsonArray>

namespace baton::api {
namespace {

using http::Response;

chromium::Browser::Ptr startedBrowserOf(const Call& call) {
    const QString key = call.broker.sessions().open(call.who, readSessionName(call.request)).record().key;
    const broker::Session& session = connectable(call.broker, call.who, key);
    if (session.record().kind != SessionKind::Started)
        throw Error(ErrorCode::Conflict,
                    "An attached browser's files are on its own machine, out of Baton's reach.");
    return session.requireBrowser();
}

QJsonObject describe(chromium::Browser& browser, const chromium::Download& download) {
    const QJsonObject entry = json::object("id", download.id, "name", download.name, "state",
                                           nameOf(download.state), "size", download.size);
    return gateway::PauseRecord::of(browser).passwords().masked(entry);
}

Task<Response> listDownloads(Call call) {
    const chromium::Browser::Ptr browser = startedBrowserOf(call);
    QJsonArray downloads;
    for (const chromium::Download& download : browser->downloads().all())
        if (download.state != chromium::DownloadState::Completed || QFile::exists(download.path))
            downloads.append(describe(*browser, download));
    co_return Response::json(json::object("downloads", downloads));
}

Task<Response> getDownload(Call call) {
    const chromium::Browser::Ptr browser = startedBrowserOf(call);
    const auto& all = browser->downloads().all();
    const auto found = std::ranges::find(all, call.request.params["id"], &chromium::Download::id);
    if (found == all.end())
        throw Error(ErrorCode::NotFound, "The session has no such download.");
    if (found->state == chromium::DownloadState::InProgress)
        throw Error(ErrorCode::Conflict, "The download is still in progress.");
    if (found->state == chromium::DownloadState::Failed)
        throw Error(ErrorCode::Conflict, "The download has failed.");
    if (found->path.isEmpty())
        throw Error(ErrorCode::NotFound, "A later download of the same name has replaced this one.");
    co_return http::fileResponse(found->path, describe(*browser, *found).value(u"name").toString());
}

Task<Response> upload(Call call) {
    const chromium::Browser::Ptr browser = startedBrowserOf(call);
    const QString name = readQuery(call.request, QStringList()).requiredText("name", limits::url);
    const auto writing = call.broker.loginCopies().workers().run(
        std::bind_front(chromium::storeUpload, browser->folder(), name, call.request.body));
    const QString path = co_await writing;
    co_return Response::json(json::object("path", path, "size", call.request.body.size()), 201);
}

} // namespace

void addFileRoutes(ApiRouter& router) {
    const QByteArray session = sessionRoute;
    router.add("GET", session + "/downloads", listDownloads);
    router.add("GET", session + "/downloads/{id}", getDownload);
    router.add("POST", session + "/uploads", upload, ApiRouter::Body{startedBrowserOf, limits::storedUpload});
}

} // namespace baton::api
