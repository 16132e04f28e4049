#pragma once

#include "core/http/Exchange.h"

#include <vector>

namespace baton::http {

/// Finds the handler for a method and a path. A part of a pattern in braces, as in `/t/{secret}`,
/// matches any one part and goes into `Request::params`.
class Router {
public:
    void add(const QByteArray& method, const QByteArray& pattern, Handler handler, Admit admit = {});

    /// `admit` and `dispatch` throw `NotFound` or `MethodNotAllowed`.
    Admission admit(Request head) const;
    Task<Response> dispatch(Request request) const;

    /// Such as `GET /t/{secret}`.
    QStringList routes() const;

private:
    struct Route {
        QByteArray method;
        QByteArrayList parts;
        Handler handler;
        Admit admit;
    };

    /// Fills in the request's `params`.
    const Route& find(Request& request) const;

    std::vector<Route> routes_;
};

/// For a handler that has nothing to wait for.
Task<Response> ready(Response response);

} // namespace baton::http
