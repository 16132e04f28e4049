#include "app/ctl/Commands.h"
#include "app/ctl/Locators.h"
#include "app/ctl/Streams.h"

#include <QJsonArray>

namespace baton::ctl {
namespace {

QString row(const QString& name, const QString& role, const QString& created, const QString& states) {
    return QStringList{name.leftJustified(24), role.leftJustified(10), created.leftJustified(10), states}
        .join("  ")
        .trimmed();
}

} // namespace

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
    print(row("NAME", "ROLE", "CREATED", "STATES OR GRANTS"));
    for (const QJsonValue token : answer[u"tokens"].toArray())
        print(row(token[u"name"].toString(), token[u"role"].toString(),
                  token[u"created_at"].toString().section('T', 0, 0),
                  token[u"states"].toString(token[u"grants"].toVariant().toStringList().join(", "))));
    co_return 0;
}

Task<int> revokeToken(Home home, QString name) {
    co_await callAsAdmin(home, "DELETE", "/api/tokens/" + client::escaped(name));
    co_return 0;
}

} // namespace baton::ctl
