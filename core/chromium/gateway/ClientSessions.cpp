#include "core/chromium/gateway/ClientSessions.h"

namespace baton::gateway {
namespace {

bool canNameOtherContext(QByteArrayView method) {
    return method.startsWith("Target.") || method.startsWith("Browser.") || method.startsWith("Storage.");
}

bool usesDefaultContext(QByteArrayView method) {
    return method.startsWith("Storage.") || method == "Target.createTarget" ||
           method == "Browser.setDownloadBehavior" || method == "Browser.cancelDownload" ||
           (method.startsWith("Browser.") && method.contains("Permission"));
}

} // namespace

ClientSession& ClientSessions::add(const cdp::Session& session, const QString& parent,
                                   const QJsonObject& attached) {
    const QJsonValue info = attached[u"targetInfo"];
    const ClientSession* above = find(parent);
    const QString inherited = above && info[u"type"] != "browser" ? above->contextId : QString();
    const ClientSession clientSession{session,
                                      above ? session.id().toLatin1() : QByteArray(),
                                      parent,
                                      info[u"targetId"].toString(),
                                      info[u"type"].toString(),
                                      info[u"browserContextId"].toString(inherited),
                                      attached[u"waitingForDebugger"].toBool()};
    return sessions_.emplace(session.id(), clientSession).first->second;
}

QStringList ClientSessions::remove(const QString& id) {
    QStringList removed{id};
    for (qsizetype i = 0; i < removed.size(); ++i)
        for (const auto& [other, clientSession] : sessions_)
            if (clientSession.parent == removed[i])
                removed << other;
    for (const QString& each : removed)
        sessions_.erase(each);
    return removed;
}

ClientSession* ClientSessions::find(const QString& id) {
    const auto found = sessions_.find(id);
    return found == sessions_.end() ? nullptr : &found->second;
}

QString ClientSessions::pageOf(const QString& id) {
    for (const ClientSession* clientSession = find(id); clientSession;
         clientSession = find(clientSession->parent)) {
        if (clientSession->type == u"page")
            return clientSession->targetId;
        for (const auto& [other, child] : sessions_)
            if (clientSession->type == u"tab" && child.parent == clientSession->session.id() &&
                child.type == u"page")
                return child.targetId;
    }
    return {};
}

QString ClientSessions::contextOf(const ClientSession& clientSession, const cdp::Envelope& command,
                                  const chromium::TargetRegistry& targets) {
    if (!canNameOtherContext(command.method))
        return clientSession.contextId;
    const QJsonObject params = command.readParams();
    if (const QString named = params[u"browserContextId"].toString(); !named.isEmpty())
        return named;
    if (const ClientSession* named = find(params[u"sessionId"].toString()))
        return named->contextId;
    if (const QString target = params[u"targetId"].toString(); !target.isEmpty()) {
        for (const auto& [id, other] : sessions_)
            if (other.targetId == target)
                return other.contextId;
        return targets.contextOf(target);
    }
    if (params.contains(u"windowId"))
        return windows_.value(params[u"windowId"].toInt(), clientSession.contextId);
    const bool usesOwnContext = !clientSession.contextId.isEmpty() && command.method.startsWith("Storage.");
    return usesDefaultContext(command.method) && !usesOwnContext ? targets.defaultContext()
                                                                 : clientSession.contextId;
}

} // namespace baton::gateway
