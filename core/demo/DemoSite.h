#pragma once

#include "core/http/Router.h"
#include "core/http/Server.h"

namespace baton::demo {

/// A billing portal on loopback, with a sign-in in front of it.
class DemoSite {
public:
    static constexpr auto email = "ops@example.com";
    static constexpr auto password = "pass.the.baton";

    DemoSite();

    QString url() const { return server_.url(); }

private:
    http::Response signIn(const http::Request& request) const;
    http::Response invoices(const http::Request& request) const;

    QByteArray cookie_;
    http::Router router_;
    http::Server server_;
};

} // namespace baton::demo
