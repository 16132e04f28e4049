#pragma once

#include "core/broker/Broker.h"
#include "core/http/Router.h"

namespace baton::api {

/// A request whose token has been checked.
struct Call {
    broker::Broker& broker;
    Principal who;
    http::Request request;
    /// Where the links in an answer point.
    QString baseUrl;
};

/// What every request passes through, whatever its dialect.
class Gate {
public:
    explicit Gate(broker::Broker& broker) : broker_(broker) {}

    /// A route that needs a token.
    void add(const QByteArray& method, const QByteArray& pattern,
             std::function<Task<http::Response>(Call)> handler);
    /// A route that anyone on this machine may call.
    void addPublic(const QByteArray& pattern, std::function<http::Response(const http::Request&)> handler);

    /// Large only where a storage state may come, and then only with a good token.
    qsizetype bodyLimit(const http::Request& head) const;

    /// Refuses what a web page could have sent, then routes.
    Task<http::Response> handle(http::Request request) const;

private:
    broker::Broker& broker_;
    http::Router router_;
};

} // namespace baton::api
