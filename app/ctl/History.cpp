#include "app/ctl/Commands.h"
#include "app/ctl/Locators.h"
#include "app/ctl/Streams.h"

#include <QDateTime>
#include <QJsonArray>

namespace baton::ctl {
namespace {

QString localTime(const QJsonValue& iso) {
    return QDateTime::fromString(iso.toString(), Qt::ISODateWithMs)
        .toLocalTime()
        .toString("yyyy-MM-dd HH:mm");
}

QString secondsOf(const QJsonValue& seconds) {
    return seconds.isDouble() ? QString("%1 s").arg(seconds.toDouble(), 0, 'f', 0) : "-";
}

} // namespace

Task<int> listHistory(Home home, Filters filters, bool asJson) {
    const QJsonObject answer =
        co_await callAsAdmin(home, "GET", "/api/takeovers" + client::historyQuery(filters));
    if (asJson) {
        printJson(answer);
        co_return 0;
    }
    static const QList<int> widths{16, 9, 16, 12, 7, 7};
    printRow(QStringList{"ASKED", "OUTCOME", "AGENT", "OPERATOR", "WAITED", "TOOK", "REASON"}, widths);
    for (const QJsonValue each : answer[u"takeovers"].toArray())
        printRow(QStringList{localTime(each[u"created_at"]), each[u"status"].toString(),
                             each[u"agent"].toString(), each[u"operator"].toString("-"),
                             secondsOf(each[u"wait_s"]), secondsOf(each[u"resolution_s"]),
                             each[u"reason"].toString()},
                 widths);
    if (answer[u"next_cursor"].isString())
        print("There are more. Raise --limit, or use --export.", stderr);
    co_return 0;
}

Task<int> exportHistory(Home home, Filters filters) {
    client::Api api(asAdmin(home));
    printBytes(co_await api.transfer("GET", "/api/takeovers/export" + client::historyQuery(filters)));
    co_return 0;
}

Task<int> showFigures(Home home, Filters filters) {
    printJson(co_await callAsAdmin(home, "GET", "/api/metrics" + client::historyQuery(filters)));
    co_return 0;
}

Task<int> listAudit(Home home, Filters filters, bool asJson) {
    const QJsonObject answer =
        co_await callAsAdmin(home, "GET", "/api/audit" + client::historyQuery(filters));
    if (asJson) {
        printJson(answer);
        co_return 0;
    }
    static const QList<int> widths{16, 16, 9, 8};
    printRow(QStringList{"WHEN", "WHO", "DID", "KIND", "SUBJECT"}, widths);
    for (const QJsonValue each : answer[u"entries"].toArray())
        printRow(QStringList{localTime(each[u"at"]), each[u"who"].toString(), each[u"deed"].toString(),
                             each[u"kind"].toString(), each[u"subject"].toString()},
                 widths);
    co_return 0;
}

} // namespace baton::ctl
