#include "app/ExitCode.h"
#include "app/ctl/Commands.h"
#include "app/ctl/Locators.h"
#include "app/ctl/Streams.h"
#include "core/json/Json.h"

#include <QJsonArray>

namespace baton::ctl {

Task<int> keepSecret(Home home, QString name) {
    const QString value = QString::fromUtf8(readInput());
    co_await callAsAdmin(home, "PUT", "/api/notifications/secrets/" + client::escaped(name),
                         json::object("value", value));
    co_return app::Success;
}

Task<int> testChannels(Home home) {
    const QJsonObject answer = co_await callAsAdmin(home, "POST", "/api/notifications/test");
    const QJsonArray results = answer[u"results"].toArray();
    if (results.isEmpty())
        throw Error(ErrorCode::NotFound, "The broker has no channels.", "Add one to its notifications.json.");
    int code = app::Success;
    for (const QJsonValue each : results) {
        const QString problem = each[u"error"].toString();
        print(QString("%1  %2  %3  %4")
                  .arg(problem.isEmpty() ? "ok  " : "FAIL", each[u"type"].toString().leftJustified(8),
                       each[u"to"].toString(), problem)
                  .trimmed());
        code = problem.isEmpty() ? code : app::Failure;
    }
    co_return code;
}

} // namespace baton::ctl
