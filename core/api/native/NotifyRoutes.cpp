#include "core/api/native/NotifyRoutes.h"

#include "core/api/common/Requests.h"
#include "core/json/Json.h"
#include "core/broker/Permissions.h"

#include <QJsonArray>

namespace baton::api {
namespace {

using store::AuditAction;
using http::Response;

notify::Notifier& notifierOf(const Call& call) {
    require(call.who, broker::Action::Configure);
    return call.broker.notifier();
}

Task<Response> describe(Call call) {
    notify::Notifier& notifier = notifierOf(call);
    const notify::NotifySettings& plan = notifier.plan();
    QJsonArray channels;
    for (const notify::Channel& channel : plan.channels)
        channels.append(json::object("id", channel.id(), "type", nameOf(channel.type), "to",
                                     channel.to.join(", "), "source", channel.source, "secret",
                                     channel.secret, "last_error",
                                     json::orNull(notifier.lastError(channel))));
    co_return Response::json(json::object("file", plan.file, "file_error", json::orNull(notifier.fileError()),
                                          "channels", channels, "secrets",
                                          QJsonArray::fromStringList(notifier.secrets().names())));
}

Task<Response> replace(Call call) {
    notifierOf(call).replacePlan(json::parseObject(call.request.body, "The body"));
    call.broker.audit().note(call.who.name, AuditAction::Changed, "settings", "notifications");
    return describe(call);
}

Task<Response> putSecret(Call call) {
    notify::Secrets& secrets = notifierOf(call).secrets();
    const QString name = checkName("name", call.request.params["name"]);
    const QString value = readBody(call.request).requiredText("value", limits::url);
    co_await secrets.keep(name, value);
    call.broker.audit().note(call.who.name, AuditAction::Changed, "secret", name);
    co_return Response::json(json::object("success", true));
}

Task<Response> deleteSecret(Call call) {
    const QString name = call.request.params["name"];
    co_await notifierOf(call).secrets().forget(name);
    call.broker.audit().note(call.who.name, AuditAction::Deleted, "secret", name);
    co_return Response::json(json::object("success", true));
}

Task<QJsonObject> tryChannel(notify::Notifier* notifier, notify::Channel channel) {
    const QString problem = co_await notifier->test(channel);
    co_return json::object("id", channel.id(), "type", nameOf(channel.type), "to", channel.to.join(", "),
                           "error", json::orNull(problem));
}

Task<Response> test(Call call) {
    notify::Notifier& notifier = notifierOf(call);
    const QString only = readBody(call.request).text("channel", limits::name);
    std::vector<Task<QJsonObject>> tries;
    for (const notify::Channel& channel : std::vector(notifier.plan().channels))
        if (only.isEmpty() || only == channel.id())
            tries.push_back(tryChannel(&notifier, channel));
    if (!notifier.fileError().isEmpty())
        throw Error(ErrorCode::Conflict, notifier.fileError());
    QJsonArray results;
    for (Task<QJsonObject>& each : tries)
        results.append(co_await each);
    co_return Response::json(json::object("results", results));
}

} // namespace

void addNotifyRoutes(ApiRouter& router) {
    const auto fromAdmin = ApiRouter::Body::needs(broker::Action::Configure);
    router.add("GET", "/api/notifications", describe);
    router.add("PUT", "/api/notifications", replace, fromAdmin);
    router.add("POST", "/api/notifications/test", test, fromAdmin);
    router.add("PUT", "/api/notifications/secrets/{name}", putSecret, fromAdmin);
    router.add("DELETE", "/api/notifications/secrets/{name}", deleteSecret);
}

} // namespace baton::api
