#include "core/api/takeover/FileRoutes.h"

#include "core/api/gateway/Addresses.h"
#include "core/api/takeover/Reading.h"
#include "core/base/Json.h"
#include "core/browser/UploadFolder.h"
#include "core/gateway/PauseRecord.h"
#include "core/http/FileResponse.h"

#include <QFile>
#include <QJsonArray>

namespace baton::api {
namespace {

using http::Response;

browser::Browser::Ptr startedBrowserOf(const Call& call) {
    const QString key = call.broker.sessions().open(call.who, readSessionName(call.request)).record().key;
    const broker::Session& session = connectable(call.broker, call.who, key);
    if (session.record().kind != SessionKind::Started)
        throw Error(ErrorCode::Conflict,
                    "An attached browser's files are on its own machine, out of Baton's reach.");
    return session.requireBrowser();
}

QJsonObject describe(browser::Browser& browser, const browser::Download& download) {
    const QJsonObject entry = json::object("id", download.id, "name", download.name, "state",
                                           nameOf(download.state), "size", download.size);
    return gateway::PauseRecord::of(browser).passwords().masked(entry);
}

Task<Response> listDownloads(Call call) {
    const browser::Browser::Ptr browser = startedBrowserOf(call);
    QJsonArray downloads;
    for (const browser::Download& download : browser->downloads().all())
        if (download.state != browser::DownloadState::Completed || QFile::exists(download.path))
            downloads.append(describe(*browser, download));
    co_return Response::json(json::object("downloads", downloads));
}

Task<Response> getDownload(Call call) {
    const browser::Browser::Ptr browser = startedBrowserOf(call);
    const auto& all = browser->downloads().all();
    const auto found = std::ranges::find(all, call.request.params["id"], &browser::Download::id);
    if (found == all.end())
        throw Error(ErrorCode::NotFound, "The session has no such download.");
    if (found->state == browser::DownloadState::InProgress)
        throw Error(ErrorCode::Conflict, "The download is still in progress.");
    if (found->state == browser::DownloadState::Failed)
        throw Error(ErrorCode::Conflict, "The download has failed.");
    if (found->path.isEmpty())
        throw Error(ErrorCode::NotFound, "A later download of the same name has replaced this one.");
    co_return http::fileResponse(found->path, describe(*browser, *found).value(u"name").toString());
}

Task<Response> upload(Call call) {
    const browser::Browser::Ptr browser = startedBrowserOf(call);
    const QString name = readQuery(call.request, QStringList()).requiredText("name", limits::url);
    const auto writing = call.broker.loginCopies().workers().run(
        std::bind_front(browser::storeUpload, browser->folder(), name, call.request.body));
    const QString path = co_await writing;
    co_return Response::json(json::object("path", path, "size", call.request.body.size()), 201);
}

} // namespace

void addFileRoutes(Gate& gate) {
    const QByteArray session = sessionRoute;
    gate.add("GET", session + "/downloads", listDownloads);
    gate.add("GET", session + "/downloads/{id}", getDownload);
    gate.add("POST", session + "/uploads", upload, Gate::Body{startedBrowserOf, limits::storedUpload});
}

} // namespace baton::api
