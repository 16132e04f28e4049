#include "core/chromium/gateway/ClientSessions.h"

namespace baton::gateway {
namespace {

bool canNameAnother(QByteArrayView method) {
    return method.startsWith("Target.") || method.startsWith("Browser.") || method.startsWith("Storage.");
}

bool fallsOnDefaultContext(QByteArrayView method) {
    return method.startsWith("Storage.") || method == "Target.createTarget" ||
           method == "Browser.setDownloadBehavior" || method == "Browser.cancelDownload" ||
           (method.startsWith("Browser.") && method.contains("Permission"));
}

} // namespace

ClientSession& ClientSessions::add(const cdp::Session& session, const QString& parent, const QJsonObject& attached) {
    const QJsonValue info = attached[u"targetInfo"];
    const ClientSession* above = find(parent);
    const QString inherited = above && info[u"type"] != "browser" ? above->contextId : QString();
    const ClientSession channel{session,
                          above ? session.id().toLatin1() : QByteArray(),
                          parent,
                          info[u"targetId"].toString(),
                          info[u"type"].toString(),
                          info[u"browserContextId"].toString(inherited),
                          attached[u"waitingForDebugger"].toBool()};
    return channels_.emplace(session.id(), channel).first->second;
}

QStringList ClientSessions::remove(const QString& id) {
    QStringList removed{id};
    for (qsizetype i = 0; i < removed.size(); ++i)
        for (const auto& [other, channel] : channels_)
            if (channel.parent == removed[i])
                removed << other;
    for (const QString& each : removed)
        channels_.erase(each);
    return removed;
}

ClientSession* ClientSessions::find(const QString& id) {
    const auto found = channels_.find(id);
    return found == channels_.end() ? nullptr : &found->second;
}

QString ClientSessions::pageOf(const QString& id) {
    for (const ClientSession* channel = find(id); channel; channel = find(channel->parent)) {
        if (channel->type == u"page")
            return channel->targetId;
        for (const auto& [other, child] : channels_)
            if (channel->type == u"tab" && child.parent == channel->session.id() && child.type == u"page")
                return child.targetId;
    }
    return {};
}

QString ClientSessions::contextOf(const ClientSession& channel, const cdp::Envelope& command,
                            const chromium::TargetRegistry& targets) {
    if (!canNameAnother(command.method))
        return channel.contextId;
    const QJsonObject params = command.readParams();
    if (const QString named = params[u"browserContextId"].toString(); !named.isEmpty())
        return named;
    if (const ClientSession* named = find(params[u"sessionId"].toString()))
        return named->contextId;
    if (const QString target = params[u"targetId"].toString(); !target.isEmpty()) {
        for (const auto& [id, other] : channels_)
            if (other.targetId == target)
                return other.contextId;
        return targets.contextOf(target);
    }
    if (params.contains(u"windowId"))
        return windows_.value(params[u"windowId"].toInt(), channel.contextId);
    const bool isOwnBusiness = !channel.contextId.isEmpty() && command.method.startsWith("Storage.");
    return fallsOnDefaultContext(command.method) && !isOwnBusiness ? targets.defaultContext()
                                                                   : channel.contextId;
}

} // namespace baton::gateway
