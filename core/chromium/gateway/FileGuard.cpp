#include "core/chromium/gateway/FileGuard.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace baton::gateway {

bool leavesPage(const cdp::Envelope& command) {
    const QByteArrayView method = command.method;
    if (method == "Target.setAutoAttach" || method == "Target.detachFromTarget" ||
        method == "Browser.getVersion")
        return false;
    return method.startsWith("Target.") || method.startsWith("Browser.") ||
           method.startsWith("SystemInfo.") ||
           (method.startsWith("Storage.") && command.readParams().contains(u"browserContextId"));
}

bool uploadsFromOutside(const cdp::Envelope& command, const QString& folder) {
    if (command.method != "DOM.setFileInputFiles" && command.method != "Input.dispatchDragEvent" &&
        command.method != "PWA.launchFilesInApp" && command.method != "Extensions.loadUnpacked")
        return false;
    const QJsonObject params = command.readParams();
    const QJsonArray files = params[u"files"].toArray(params[u"data"][u"files"].toArray());
    const QString inside = QFileInfo(folder).canonicalFilePath() + '/';
    // Parameters that Qt cannot parse are refused, because Chromium might still accept them.
    return params.isEmpty() || params.contains(u"path") ||
           (params.contains(u"files") && params.contains(u"data")) ||
           std::any_of(files.begin(), files.end(), [&](const QJsonValue& file) {
               return inside.size() == 1 ||
                      !QFileInfo(file.toString()).canonicalFilePath().startsWith(inside);
           });
}

QByteArray downloadingTo(const QString& folder, const cdp::Envelope& command) {
    QJsonObject params = command.readParams();
    params.insert("downloadPath", folder);
    return QJsonDocument(params).toJson(QJsonDocument::Compact);
}

bool reachesFiles(const cdp::Envelope& command) {
    // These carry commands that the gateway would not see.
    if (command.method == "Target.sendMessageToTarget" || command.method == "Target.exposeDevToolsProtocol" ||
        command.method == "Target.openDevTools")
        return true;
    if (command.method != "Page.navigate" && command.method != "Target.createTarget" &&
        command.method != "Network.loadNetworkResource")
        return false;

    // Chromium skips blanks and control characters in a URL's scheme, and DevTools' own pages can read files.
    static const QRegularExpression skipped(R"([\x00-\x20])");
    static const QRegularExpression local("^(view-source:|blob:|filesystem:)*(file|devtools):",
                                          QRegularExpression::CaseInsensitiveOption);
    const QJsonValue url = command.readParams().value(u"url");
    // Parameters that Qt cannot parse are refused, because Chromium might still accept them.
    if (!command.params.isEmpty() && !QJsonDocument::fromJson(command.params.toByteArray()).isObject())
        return true;
    return url.toString().remove(skipped).contains(local);
}

} // namespace baton::gateway
