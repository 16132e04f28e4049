#include "core/settings/Endpoint.h"

#include "core/json/Json.h"
#include "core/platform/Files.h"

#include <QJsonDocument>

namespace baton {

std::optional<Endpoint> Endpoint::read(const Home& home) {
    const QJsonObject file = QJsonDocument::fromJson(readIfThere(home.endpointFile())).object();
    if (file.isEmpty())
        return std::nullopt; // Only a broker writes it, and the next one replaces it.
    return Endpoint{file["url"].toString(), file["token"].toString(), file["admin_token"].toString(),
                    file["fingerprint"].toString()};
}

void Endpoint::write(const Home& home) const {
    QJsonObject file = json::object("url", url, "token", agentToken, "admin_token", adminToken);
    if (!fingerprint.isEmpty())
        file.insert("fingerprint", fingerprint);
    writePrivateFile(home.endpointFile(), QJsonDocument(file).toJson());
}

} // namespace baton
