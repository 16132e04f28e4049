#include "core/demo/DemoSite.h"

#include "core/platform/Files.h"
#include "core/platform/Random.h"

namespace baton::demo {
namespace {

http::Response signInPage(const QString& email, const QString& problem) {
    return http::Response::html(
        http::fillPage(readFile(":/demo/sign-in.html"), {{"email", email}, {"problem", problem}}));
}

http::Response redirect(const QByteArray& path) {
    return {303, {{"Location", path}}};
}

} // namespace

DemoSite::DemoSite()
    : // The same in every run, as a real site's login outlasts its visitor.
      cookie_("session=" + digest(password).toLatin1()),
      server_({"127.0.0.1", 0},
              {[this](http::Request request) { return router_.dispatch(std::move(request)); }}) {
    using http::ready;
    using http::Request;
    router_.add("GET", "/sign-in", [](const Request& /*request*/) { return ready(signInPage(email, {})); });
    router_.add("POST", "/sign-in", [this](const Request& request) { return ready(signIn(request)); });
    router_.add("GET", "/invoices", [this](const Request& request) { return ready(invoices(request)); });
}

http::Response DemoSite::signIn(const http::Request& request) const {
    const auto form = http::parseForm(request.body);
    if (form["email"] != email || form["password"] != password)
        return signInPage(form["email"], "That email or password is wrong.");
    http::Response response = redirect("/invoices");
    response.headers.emplace_back("Set-Cookie", cookie_ + "; HttpOnly; SameSite=Lax; Path=/; Max-Age=604800");
    return response;
}

http::Response DemoSite::invoices(const http::Request& request) const {
    if (!request.headers["cookie"].contains(cookie_))
        return redirect("/sign-in");
    return http::Response::html(http::fillPage(readFile(":/demo/invoices.html"), {{"email", email}}));
}

} // namespace baton::demo
