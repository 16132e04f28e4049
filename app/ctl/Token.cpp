#include "app/ctl/Commands.h"
#include "app/ctl/Locators.h"
#include "app/ctl/Streams.h"

#include <QJsonArray>

namespace baton::ctl {

Task<int> addToken(Home home, QJsonObject token) {
    const QJsonObject added = co_await callAsAdmin(home, "POST", "/api/tokens", token);
    print(added[u"token"].toString());
    co_return 0;
}

Task<int> listTokens(Home home, bool asJson) {
    const QJsonObject answer = co_await callAsAdmin(home, "GET", "/api/tokens");
    if (asJson) {
        printJson(answer);
        co_return 0;
    }
    static const QList<int> widths{24, 10, 10};
    printRow(QStringList{"NAME", "ROLE", "CREATED", "STATES OR GRANTS"}, widths);
    for (const QJsonValue token : answer[u"tokens"].toArray())
        printRow(
            QStringList{token[u"name"].toString(), token[u"role"].toString(),
                        token[u"created_at"].toString().section('T', 0, 0),
                        token[u"states"].toString(token[u"grants"].toVariant().toStringList().join(", "))},
            widths);
    co_return 0;
}

Task<int> revokeToken(Home home, QString name) {
    co_await callAsAdmin(home, "DELETE", "/api/tokens/" + client::escaped(name));
    co_return 0;
}

} // namespace baton::ctl
