#include "core/client/BrokerAddress.h"

#include "core/base/Endpoint.h"
#include "core/base/Error.h"
#include "core/base/Urls.h"

namespace baton::client {

BrokerAddress BrokerAddress::locate(const Home& home, Role role, const QString& url) {
    const QString named = url.isEmpty() ? qEnvironmentVariable("BATON_URL") : url;
    const auto endpoint = Endpoint::read(home);
    if (named.isEmpty() && !endpoint)
        throw Error(ErrorCode::BrokerUnreachable, QString("No broker has run in %1.").arg(home.folder()),
                    "Start \"baton\" or \"batonctl serve\", or set BATON_URL and BATON_TOKEN.");

    BrokerAddress address{QUrl(named.isEmpty() ? endpoint->url : named.trimmed()),
                          qEnvironmentVariable("BATON_TOKEN").trimmed()};
    if ((address.url.scheme() != "http" && address.url.scheme() != "https") || address.url.host().isEmpty())
        throw Error(ErrorCode::Validation,
                    "The broker's address must be a URL such as http://127.0.0.1:7420.");
    const bool isOwn =
        endpoint && isLoopback(address.url.host()) && address.url.port() == QUrl(endpoint->url).port();
    if (address.token.isEmpty() && isOwn)
        address.token = role == Role::Agent ? endpoint->agentToken : endpoint->adminToken;
    if (address.token.isEmpty())
        throw Error(ErrorCode::Unauthorized, "There is no token for this broker.", "Set BATON_TOKEN.");
    return address;
}

QNetworkRequest BrokerAddress::request(const QString& path) const {
    QNetworkRequest request(
        QUrl(url.toString(QUrl::StripTrailingSlash | QUrl::RemoveQuery | QUrl::RemoveFragment) + path));
    request.setRawHeader("Authorization", "Bearer " + token.toUtf8());
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    return request;
}

} // namespace baton::client
