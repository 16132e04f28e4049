#pragma once

#include "core/client/Api.h"

namespace baton::ctl {

inline client::Locator asAdmin(const Home& home) {
    return [home] { return client::BrokerAddress::locate(home, Role::Admin); };
}

inline client::Locator asAgent(const Home& home) {
    return [home] { return client::BrokerAddress::locate(home, Role::Agent); };
}

inline Task<QJsonObject> callAsAdmin(Home home, QByteArray method, QString path,
                                     QJsonObject body = QJsonObject()) {
    client::Api api(asAdmin(home));
    co_return co_await api.call(method, path, body);
}

/// Whether the broker is running and accepts the token.
inline Task<bool> brokerAnswers(client::Locator locate) {
    client::Api api(locate);
    try {
        co_await api.call("GET", "/api/me");
    } catch (const Error&) {
        co_return false;
    }
    co_return true;
}

} // namespace baton::ctl
