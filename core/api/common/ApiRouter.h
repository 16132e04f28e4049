#pragma once

#include "core/api/common/TicketSigner.h"
#include "core/api/common/AttemptLimiter.h"
#include "core/broker/Broker.h"
#include "core/broker/Permissions.h"
#include "core/http/Router.h"

namespace baton::api {

/// A request whose token has been checked.
struct Call {
    broker::Broker& broker;
    const TicketSigner& tickets;
    Principal who;
    http::Request request;
    /// Where the links in an answer point.
    QString baseUrl;

    /// Calls `act` if the token is revoked while `owner` lives.
    void onRevoked(const QObject* owner, const std::function<void()>& act) const;
};

/// From the headers; empty if they have none.
QString tokenOf(const http::Request& request);

/// What every request passes through, whatever its dialect.
class ApiRouter {
public:
    using Handler = std::function<Task<http::Response>(Call)>;
    /// Throws unless it can tell who is calling.
    using Identify = std::function<Principal(const http::Request&)>;

    /// Who may send a route a body, and how large a one. It is settled before the body is read.
    struct Body {
        /// Throws for a caller whom the handler would refuse.
        std::function<void(const Call&)> check;
        qsizetype limit = limits::httpBody;

        static Body needs(broker::Action action, qsizetype limit = limits::httpBody);
    };

    /// What follows is a ticket. Here alone, DevTools may be the Origin.
    static constexpr auto inspectorPath = "/inspect/";

    ApiRouter(broker::Broker& broker, const TicketSigner& tickets) : broker_(broker), tickets_(tickets) {}

    broker::Broker& broker() const { return broker_; }
    const TicketSigner& tickets() const { return tickets_; }

    /// A route that needs a token in its headers, or else what `identify` asks for.
    void add(const QByteArray& method, const QByteArray& pattern, Handler handler, Identify identify = {});
    void add(const QByteArray& method, const QByteArray& pattern, Handler handler, Body body);
    /// Routes that need no token.
    void addPublic(const QByteArray& method, const QByteArray& pattern, http::Handler handler);
    void addPublic(const QByteArray& pattern, std::function<http::Response(const http::Request&)> handler);

    /// It refers to this gate.
    http::Site site();
    QStringList routes() const { return router_.routes(); }

private:
    void addRoute(const QByteArray& method, const QByteArray& pattern, Handler handler, Identify identify,
                  Body body);
    Call callOf(const http::Request& request, const Identify& identify);
    Principal signIn(const http::Request& request, const Identify& identify);

    /// Refuses what a web page could have sent.
    void checkSource(const http::Request& request) const;
    http::Admission admit(const http::Request& head) const;
    /// No answer leaves before the changes that it could tell of are on the disk.
    Task<http::Response> handle(http::Request request) const;

    broker::Broker& broker_;
    const TicketSigner& tickets_;
    http::Router router_;
    AttemptLimiter failures_{[this] { return broker_.now(); }};
};

} // namespace baton::api
