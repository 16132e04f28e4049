#include "core/api/native/HistoryRoutes.h"

#include "core/api/native/Csv.h"
#include "core/api/common/Requests.h"
#include "core/api/native/Responses.h"
#include "core/json/Json.h"
#include "core/net/Tls.h"
#include "core/broker/Permissions.h"
#include "core/protocol/Codec.h"

#include <QJsonArray>
#include <QSslSocket>

namespace baton::api {
namespace {

using http::Response;

// Small, since each is turned into text on the broker's thread.
constexpr int exportedAtOnce = 250;
constexpr int longestAudit = 1000;

Task<Response> listTakeovers(Call call) {
    const store::TakeoverFilter filter = readFilter(call.request);
    const store::TakeoverPage page = co_await call.broker.history().list(call.who, filter);
    QJsonArray takeovers;
    for (const Takeover& takeover : page.takeovers)
        takeovers.append(toJson(call, takeover));
    co_return Response::json(
        json::object("takeovers", takeovers, "next_cursor", json::orNull(page.nextCursor)));
}

Task<> sentOrGone(const QTcpSocket* socket) {
    const Deferred<> changed;
    const auto wake = [changed] { changed.resolve(); };
    const QObject waiting;
    QObject::connect(socket, &QObject::destroyed, &waiting, wake);
    QObject::connect(socket, &QTcpSocket::bytesWritten, &waiting, wake, Qt::QueuedConnection);
    if (const auto* secure = qobject_cast<const QSslSocket*>(socket))
        QObject::connect(secure, &QSslSocket::encryptedBytesWritten, &waiting, wake, Qt::QueuedConnection);
    co_await changed;
}

/// In chunks, so that a client can tell a whole export from one that broke off.
Task<> pour(Call call, store::TakeoverFilter filter, bool asCsv, QPointer<QTcpSocket> socket) {
    QByteArray text = asCsv ? csvHeader() : "{\"takeovers\":[";
    const char* separator = "\n";
    filter.limit = exportedAtOnce;
    do {
        const store::TakeoverPage page = co_await call.broker.history().list(call.who, filter);
        filter.cursor = page.nextCursor;
        for (const Takeover& takeover : page.takeovers)
            text += asCsv ? csvRow(toJson(call, takeover))
                          : std::exchange(separator, ",\n") + json::compact(toJson(call, takeover));
        if (filter.cursor.isEmpty() && !asCsv)
            text += "\n]}\n";
        while (socket && tls::unsent(*socket) > limits::mebibyte)
            co_await sentOrGone(socket);
        if (!socket)
            co_return;
        if (!text.isEmpty())
            socket->write(QByteArray::number(text.size(), 16) + "\r\n" + text + "\r\n");
        text.clear();
    } while (!filter.cursor.isEmpty());
    socket->write("0\r\n\r\n");
    socket->disconnectFromHost();
}

Task<Response> exportTakeovers(Call call) {
    store::TakeoverFilter filter = readFilter(call.request);
    filter.cursor.clear();
    const bool asCsv = readQuery(call.request, {}).oneOf("format", {"csv", "json"}) != 1;
    QStringList asked;
    for (const auto& [name, value] : call.request.query.asKeyValueRange())
        asked << name + '=' + value;
    asked.sort();
    call.broker.audit().note(call.who.name, store::AuditAction::Exported, "history",
                             asked.join(' ').left(limits::reason));
    return http::ready({.headers = {{"Content-Type", asCsv ? "text/csv; charset=utf-8" : "application/json"},
                                    {"Transfer-Encoding", "chunked"}},
                        .stream = [=](QTcpSocket* socket) {
                            detach(pour(call, filter, asCsv, socket),
                                   [alive = QPointer(socket)](const Error& /*error*/) {
                                       if (alive)
                                           alive->abort();
                                   });
                        }});
}

QJsonObject countsOf(const store::StatusCounts& tally, QJsonObject more) {
    more.insert("total", tally.total());
    for (const char* status : namesOf(Status{}))
        more.insert(status, tally.of(*enumNamed<Status>(status)));
    return more;
}

QJsonArray toJson(const store::Ranking& ranking) {
    QJsonArray all;
    for (const auto& [name, count] : ranking)
        all.append(json::object("name", name, "count", count));
    return all;
}

Task<Response> getFigures(Call call) {
    const store::TakeoverFilter filter = readFilter(call.request);
    const QTimeZone zone = readZone(call.request);
    const store::Statistics figures = co_await call.broker.history().figures(call.who, filter, zone);
    const auto orNull = [](std::optional<double> value) { return value ? QJsonValue(*value) : QJsonValue(); };
    const auto rateOf = [&all = figures.all](Status status) {
        return all.ended() > 0 ? QJsonValue(1.0 * all.of(status) / all.ended()) : QJsonValue();
    };
    QJsonArray days;
    for (const auto& [date, tally] : figures.days)
        days.append(countsOf(tally, json::object("day", date.toString(Qt::ISODate))));
    co_return Response::json(countsOf(
        figures.all,
        json::object("per_day", days, "avg_wait_s", orNull(figures.averageWait), "median_wait_s",
                     orNull(figures.medianWait), "avg_resolution_s", orNull(figures.averageResolution),
                     "success_rate", rateOf(Status::Completed), "timeout_rate", rateOf(Status::Timeout),
                     "reasons", toJson(figures.reasons), "agents", QJsonArray::fromStringList(figures.agents),
                     "operators", QJsonArray::fromStringList(figures.operators))));
}

Task<Response> listAudit(Call call) {
    require(call.who, broker::Action::SeeAllHistory);
    const Fields query = readQuery(call.request, QStringList{"before", "limit"});
    store::AuditFilter filter{query.text("who", limits::name), query.text("subject", limits::reason)};
    filter.before = query.integer("before", 1, INT_MAX).value_or(filter.before);
    filter.limit = query.integer("limit", 1, longestAudit).value_or(filter.limit);
    QJsonArray entries;
    for (const auto& [id, at, who, action, kind, subject] : call.broker.audit().list(filter))
        entries.append(json::object("id", id, "at", json::iso(at), "who", who, "deed", action, "kind", kind,
                                    "subject", subject));
    co_return Response::json(json::object("entries", entries));
}

Task<Response> listGuides(Call call) {
    require(call.who, broker::Action::Operate);
    const QString reason = call.request.query["reason"];
    const store::GuideStore& store = call.broker.history().guides();
    std::vector<Guide> guides = reason.isEmpty() ? store.all() : std::vector<Guide>();
    if (const auto one = store.find(reason))
        guides.push_back(*one);
    co_return Response::json(json::object("guides", protocol::codec::write(guides)));
}

Task<Response> putGuide(Call call) {
    const Fields body = readBody(call.request);
    const Guide guide{body.requiredText("reason", limits::reason),
                      body.requiredText("steps", limits::longText), body.text("outcome", limits::reason)};
    call.broker.history().putGuide(call.who, guide);
    co_return Response::json(json::object("success", true));
}

Task<Response> deleteGuide(Call call) {
    call.broker.history().removeGuide(call.who,
                                      readQuery(call.request, {}).requiredText("reason", limits::reason));
    co_return Response::json(json::object("success", true));
}

} // namespace

void addHistoryRoutes(ApiRouter& router) {
    router.add("GET", "/api/takeovers", listTakeovers);
    router.add("GET", "/api/takeovers/export", exportTakeovers);
    router.add("GET", "/api/metrics", getFigures);
    router.add("GET", "/api/audit", listAudit);
    router.add("GET", "/api/guides", listGuides);
    router.add("PUT", "/api/guides", putGuide, ApiRouter::Body::needs(broker::Action::Supervise));
    router.add("DELETE", "/api/guides", deleteGuide);
}

} // namespace baton::api
