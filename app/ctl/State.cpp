#include "app/ctl/Commands.h"
#include "app/ctl/Locators.h"
#include "app/ctl/Streams.h"
#include "core/json/Json.h"
#include "core/platform/Files.h"
#include "core/platform/Log.h"

#include <QJsonArray>

namespace baton::ctl {
namespace {

QString dayOf(const QJsonValue& time) {
    return time.toString("never").section('T', 0, 0);
}

} // namespace

Task<int> listStates(Home home, bool asJson) {
    const QJsonObject answer = co_await callAsAdmin(home, "GET", "/api/states");
    if (asJson) {
        printJson(answer);
        co_return 0;
    }
    static const QList<int> widths{24, 7, 10, 10};
    printRow(QStringList{"NAME", "COOKIES", "SAVED", "USED", "SITES"}, widths);
    for (const QJsonValue state : answer[u"states"].toArray())
        printRow(QStringList{state[u"name"].toString(),
                             QString::number(state[u"cookies"].toInt()).rightJustified(widths[1]),
                             dayOf(state[u"saved_at"]), dayOf(state[u"last_used_at"]),
                             state[u"sites"].toVariant().toStringList().join(", ")},
                 widths);
    co_return 0;
}

Task<int> importState(Home home, QString name, QString file) {
    client::Api api(asAdmin(home));
    const QByteArray text = file == u"-" ? readInput() : readFile(file);
    try {
        const QJsonObject saved =
            json::parseObject(co_await api.transfer("PUT", client::statePath(name), text), "The answer");
        print(QString("Saved %1. Cookies: %2, storage items: %3, databases: %4.")
                  .arg(saved[u"name"].toString(), QString::number(saved[u"cookies"].toInt()),
                       QString::number(saved[u"storage_items"].toInt()),
                       QString::number(saved[u"databases"].toInt())));
        for (const QJsonValue skipped : saved[u"skipped"].toArray())
            print(
                log::oneLine(
                    QString("Skipped %1: %2.").arg(skipped[u"what"].toString(), skipped[u"why"].toString())),
                stderr);
    } catch (const Error& error) {
        // A bad file is a failure, and not a mistake in the command.
        throw Error(ErrorCode::Conflict, Message("%1 was not imported. %2").arg(file, error.text()));
    }
    co_return 0;
}

Task<int> exportState(Home home, QString name, QString format) {
    client::Api api(asAdmin(home));
    const QByteArray text = co_await api.transfer("GET", client::statePath(name) + "?format=" + format);
    printBytes(text);
    print("This output signs its reader in. Keep it as you would the password.", stderr);
    co_return 0;
}

Task<int> deleteState(Home home, QString name) {
    co_await callAsAdmin(home, "DELETE", client::statePath(name));
    co_return 0;
}

} // namespace baton::ctl
