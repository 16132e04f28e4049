#include "core/api/native/StateRoutes.h"

#include "core/api/common/Requests.h"
#include "core/api/native/Responses.h"
#include "core/net/Domains.h"
#include "core/json/Json.h"
#include "core/broker/NavigationGuard.h"
#include "core/broker/Permissions.h"
#include "core/chromium/tab/ConditionWatch.h"
#include "core/vault/StateExport.h"
#include "core/vault/StateImport.h"

#include <QJsonDocument>

namespace baton::api {
namespace {

using http::Response;

struct Page {
    QPointer<broker::Session> session;
    chromium::Browser::Ptr browser;
    QPointer<chromium::Tab> tab;

    void requireOpen() const {
        if (!session || !session->browser() || !tab)
            throw Error(ErrorCode::Conflict, "The session or its page was closed meanwhile.");
    }
};

/// The page that the body or the query names.
Task<Page> pageOf(Call call, Fields body) {
    const auto given = [&](const QString& name) {
        return call.request.query.value(name, body.text(name, limits::url));
    };
    const chromium::PageChoice choice{given("target_id"), given("page_url")};
    Page page{&call.broker.sessions().open(call.who, readSessionName(call.request))};
    page.browser = page.session->requireBrowser();
    page.tab = co_await chromium::choosePage(page.browser, choice);
    page.requireOpen();
    co_return page;
}

/// A person may be halfway through signing in.
Task<Page> freePageOf(Call call, Fields body) {
    Page page = co_await pageOf(call, body);
    if (call.broker.takeovers().queue().inContext(page.tab->contextId()) &&
        !permits(call.who, broker::Action::Operate))
        throw Error(ErrorCode::Conflict, "A takeover is open in this context.", "Wait for it to end.");
    co_return page;
}

vault::Format formatOf(const Call& call) {
    return readQuery(call.request, {}).choice<vault::Format>("format").value_or(vault::Format::Playwright);
}

Response exported(const QByteArray& text, vault::Format format) {
    return {200,
            {{"Content-Type",
              format == vault::Format::Netscape ? "text/plain; charset=utf-8" : "application/json"}},
            text};
}

Task<broker::ContextLogins::Ptr> loginsOf(const Call& call, const Page& page) {
    page.requireOpen();
    return call.broker.loginCopies().of(page.session->record().key, page.browser, page.tab->contextId());
}

QStringList readSites(const Fields& body) {
    constexpr qsizetype most = 500;
    QStringList sites = body.texts("sites", most, limits::url);
    std::ranges::transform(sites, sites.begin(), loginSiteOf);
    if (sites.isEmpty() || sites.contains(QString()))
        throw body.invalid("sites", "must be a list of sites, such as example.com");
    sites.removeDuplicates();
    return sites;
}

QString nameIn(const Fields& fields) {
    return vault::checkedName(fields.text("name", limits::url), "name");
}

QString nameOf(const Call& call) {
    return vault::checkedName(call.request.params["name"], "name");
}

bool onlyNames(const QJsonObject& body) {
    return body.contains(u"name") && !body.contains(u"cookies") && !body.contains(u"origins") &&
           !body.contains(u"state");
}

QJsonObject describe(const broker::Login& login) {
    const vault::Summary& summary = login.summary;
    return {{"name", summary.name},
            {"environment", summary.name.contains('@') ? summary.name.section('@', -1) : QJsonValue()},
            {"sites", QJsonArray::fromStringList(summary.sites)},
            {"cookies", summary.cookies},
            {"storage_items", summary.items},
            {"databases", summary.databases},
            {"saved_at", json::iso(summary.savedAt)},
            {"saved_by", summary.savedBy},
            {"last_used_at", timeOrNull(login.lastUsed)},
            {"first_expiry", timeOrNull(summary.firstExpiry)},
            {"last_expiry", timeOrNull(summary.lastExpiry)},
            {"previous_saved_at", timeOrNull(summary.previousSavedAt)}};
}

QJsonObject describe(const Call& call, const QString& name) {
    return describe(call.broker.logins().describe(call.who, name));
}

Task<Response> getSessionState(Call call) {
    const vault::Format format = formatOf(call);
    const Page page = co_await freePageOf(call, Fields(QJsonObject()));
    // A person who reads a browser's cookies.
    if (call.who.role != Role::Agent)
        call.broker.audit().note(call.who.name, store::AuditAction::Exported, "session",
                                 page.session->record().key);
    const broker::ContextLogins::Ptr logins = co_await loginsOf(call, page);
    vault::StorageState state =
        co_await chromium::captureState(logins->context(), std::nullopt, chromium::Depth::Everything, page.tab);
    const auto writing = call.broker.loginCopies().workers().run(
        std::bind_front(vault::exportState, std::move(state), format));
    co_return exported(co_await writing, format);
}

Task<Response> putSessionState(Call call) {
    // A body that only names a login is short. A long one is parsed once, on another thread.
    const QByteArray text = call.request.body;
    QJsonObject body =
        text.size() <= limits::httpHead ? QJsonDocument::fromJson(text).object() : QJsonObject();
    broker::SessionOrder::Fill fill;
    if (!onlyNames(body)) {
        const auto reading =
            call.broker.loginCopies().workers().run([text] { return vault::importState(text); });
        vault::StorageState state = co_await reading;
        body = body.isEmpty() ? state.extra : body;
        fill = call.broker.loginCopies().fillWith(std::move(state));
    }
    const Page page = co_await freePageOf(call, Fields(body));
    if (!fill)
        fill = co_await readStartState(call, body);
    page.requireOpen();
    const chromium::Restored restored = co_await fill(page.session->record().key, page.browser, page.tab);
    co_return Response::json(toJson(restored));
}

Task<Response> saveSessionState(Call call) {
    const Fields body = readBody(call.request);
    const vault::SaveOrder order{nameIn(body), call.who.name};
    require(call.who, broker::Action::WriteLogin, broker::Resource::login(order.name));
    QStringList sites = body.has("sites") ? readSites(body) : QStringList();
    const Page page = co_await freePageOf(call, body);
    const broker::ContextLogins::Ptr logins = co_await loginsOf(call, page);
    page.requireOpen();
    if (sites.isEmpty())
        sites = co_await logins->usualSites(order.name, page.tab->url());
    if (sites.isEmpty())
        throw Error(
            ErrorCode::Conflict,
            "This context has been to no site, or only to those of other logins, so nothing was saved.",
            "Sign in first, or name the sites in \"sites\".", json::object("field", "sites"));
    const vault::StorageState report = co_await logins->save(order, sites, page.tab, false);

    QJsonObject answer = describe(call, order.name);
    answer.insert("covered", QJsonArray::fromStringList(report.covered));
    answer.insert("skipped", vault::toJson(report.skipped));
    co_return Response::json(answer);
}

broker::SignInOrder readSignIn(const Call& call, const Fields& body) {
    const auto loggedIn = Condition::read(body, "logged_in");
    if (!loggedIn)
        throw body.invalid("logged_in", "is required");
    return {call.who,
            readSessionName(call.request).agent,
            nameIn(body),
            broker::allowedUrl(body.requiredText("url", limits::url), call.broker.settings()),
            *loggedIn,
            body.text("reason", limits::reason),
            body.seconds("timeout", limits::longestTakeover).value_or(Request().timeout),
            body.flag("while_waiting").value_or(false),
            readUrgency(call, body)};
}

Task<Response> signIn(Call call) {
    const Fields body = readBody(call.request);
    const broker::SignInOrder order = readSignIn(call, body);
    const Page page = co_await pageOf(call, body);
    co_await chromium::checkCondition(page.tab, order.loggedIn, "logged_in");
    page.requireOpen();
    if (!call.request.caller)
        co_return Response();
    const broker::SignInResult result =
        co_await call.broker.signIns().signIn(order, page.session, page.tab, call.request.caller);

    const bool fromVault = result.status == Status::Completed && !result.byPerson;
    QJsonObject answer =
        json::object("status", result.notSignedIn ? "not_signed_in" : baton::nameOf(result.status), "via",
                     fromVault ? "saved" : "human");
    if (!result.takeoverId.isEmpty())
        answer.insert("takeover_id", result.takeoverId);
    if (!result.saveError.isEmpty())
        answer.insert("save_error", result.saveError);
    co_return Response::json(answer);
}

Task<Response> listStates(Call call) {
    QJsonArray states;
    for (const broker::Login& login : call.broker.logins().list(call.who))
        states.append(describe(login));
    co_return Response::json(json::object("states", states));
}

Task<Response> getState(Call call) {
    const vault::Format format = formatOf(call);
    co_return exported(co_await call.broker.logins().exported(call.who, nameOf(call), format), format);
}

Task<Response> putState(Call call) {
    const QString name = nameOf(call);
    const auto skipped = co_await call.broker.logins().import(call.who, name, call.request.body);
    QJsonObject answer = describe(call, name);
    answer.insert("skipped", vault::toJson(skipped));
    co_return Response::json(answer);
}

Task<Response> deleteState(Call call) {
    co_await call.broker.logins().remove(call.who, nameOf(call));
    co_return Response::json(json::object("success", true));
}

Task<Response> removeSite(Call call) {
    co_await call.broker.logins().removeSite(call.who, nameOf(call),
                                             loginSiteOf(call.request.params["site"]));
    co_return Response::json(describe(call, nameOf(call)));
}

Task<Response> renameState(Call call) {
    const QString newName = nameIn(readBody(call.request));
    co_await call.broker.logins().rename(call.who, nameOf(call), newName);
    co_return Response::json(describe(call, newName));
}

Task<Response> revertState(Call call) {
    co_await call.broker.logins().goBack(call.who, nameOf(call));
    co_return Response::json(describe(call, nameOf(call)));
}

void requireSession(const Call& call) {
    call.broker.sessions().open(call.who, readSessionName(call.request));
}

void requireWritable(const Call& call) {
    require(call.who, broker::Action::WriteLogin, broker::Resource::login(nameOf(call)));
}

} // namespace

void addStateRoutes(ApiRouter& router) {
    const QByteArray session = sessionRoute;
    const QByteArray state = "/api/states/{name}";
    router.add("GET", session + "/state", getSessionState);
    router.add("PUT", session + "/state", putSessionState, ApiRouter::Body{requireSession, limits::state});
    router.add("POST", session + "/state/save", saveSessionState);
    router.add("POST", session + "/login", signIn);
    router.add("GET", "/api/states", listStates);
    router.add("GET", state, getState);
    router.add("PUT", state, putState, ApiRouter::Body{requireWritable, limits::state});
    router.add("DELETE", state, deleteState);
    router.add("DELETE", state + "/sites/{site}", removeSite);
    router.add("POST", state + "/rename", renameState);
    router.add("POST", state + "/revert", revertState);
}

Task<broker::SessionOrder::Fill> readStartState(Call call, QJsonValue state) {
    broker::LoginCopies& copies = call.broker.loginCopies();
    if (!state.isString() && !onlyNames(state.toObject())) {
        const auto reading = copies.workers().run([state] { return vault::importState(state); });
        co_return copies.fillWith(co_await reading);
    }
    const QString name =
        state.isString() ? vault::checkedName(state.toString(), "state") : nameIn(Fields(state.toObject()));
    co_return copies.fillWith(co_await call.broker.logins().use(call.who, name));
}

QJsonObject toJson(const chromium::Restored& restored) {
    QJsonObject answer{{"cookies", restored.cookies},
                       {"local_storage", restored.localStorage},
                       {"session_storage", restored.sessionStorage},
                       {"databases", restored.databases},

                       {"skipped", vault::toJson(restored.skipped)}};
    if (restored.files > 0)
        answer.insert("files", restored.files);
    return answer;
}

} // namespace baton::api
