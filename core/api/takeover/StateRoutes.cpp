#include "core/api/takeover/StateRoutes.h"

#include "core/api/takeover/Reading.h"
#include "core/api/takeover/Writing.h"
#include "core/base/Json.h"
#include "core/broker/NavigationGuard.h"
#include "core/broker/Permissions.h"
#include "core/browser/ConditionWatch.h"
#include "core/vault/StateExport.h"
#include "core/vault/StateImport.h"

#include <QJsonDocument>

namespace baton::api {
namespace {

using http::Response;

struct Page {
    QPointer<broker::Session> session;
    browser::Browser::Ptr browser;
    QPointer<browser::Tab> tab;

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
    const browser::PageChoice choice{given("target_id"), given("page_url")};
    Page page{&call.broker.sessions().open(call.who, readSessionName(call.request))};
    page.browser = page.session->requireBrowser();
    page.tab = co_await browser::choosePage(page.browser, choice);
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

Response exported(const vault::StorageState& state, vault::Format format) {
    return {200,
            {{"Content-Type",
              format == vault::Format::Netscape ? "text/plain; charset=utf-8" : "application/json"}},
            vault::exportState(state, format)};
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
        call.broker.audit().note(call.who.name, history::Deed::Exported, "session",
                                 page.session->record().key);
    const vault::StorageState state = co_await browser::captureState(page.browser, page.tab);
    co_return exported(state, format);
}

Task<Response> putSessionState(Call call) {
    const QJsonObject body = QJsonDocument::fromJson(call.request.body).object();
    vault::StorageState state =
        onlyNames(body) ? vault::StorageState() : vault::importState(call.request.body);
    const Page page = co_await freePageOf(call, Fields(body));
    if (onlyNames(body))
        state = co_await readStartState(call, body);
    const browser::Restored restored = co_await browser::restoreState(page.browser, page.tab, state);
    co_return Response::json(toJson(restored));
}

Task<Response> saveSessionState(Call call) {
    const Fields body = readBody(call.request);
    const QString name = nameIn(body);
    require(call.who, broker::Action::WriteLogin, broker::Resource::login(name));
    const Page page = co_await freePageOf(call, body);
    const vault::StorageState state = co_await browser::captureState(page.browser, page.tab);
    co_await call.broker.logins().write(call.who, name, state);
    QJsonObject answer = describe(call, name);
    answer.insert("covered", QJsonArray::fromStringList(state.covered));
    answer.insert("skipped", vault::toJson(state.skipped));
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
    co_await browser::checkCondition(page.tab, order.loggedIn, "logged_in");
    page.requireOpen();
    if (!call.request.caller)
        co_return Response();
    const broker::SignInResult result =
        co_await call.broker.signIns().signIn(order, page.session, page.tab, call.request.caller);

    const bool fromVault = result.status == Status::Completed && !result.byPerson;
    QJsonObject answer =
        json::object("status", baton::nameOf(result.status), "via", fromVault ? "saved" : "human");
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
    const vault::Saved saved = co_await call.broker.logins().read(call.who, nameOf(call));
    co_return exported(saved.state, format);
}

Task<Response> putState(Call call) {
    const QString name = nameOf(call);
    const vault::StorageState state = vault::importState(call.request.body);
    co_await call.broker.logins().write(call.who, name, state);
    co_return Response::json(describe(call, name));
}

Task<Response> deleteState(Call call) {
    co_await call.broker.logins().remove(call.who, nameOf(call));
    co_return Response::json(json::object("success", true));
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

} // namespace

void addStateRoutes(Gate& gate) {
    const QByteArray session = sessionRoute;
    const QByteArray state = "/api/states/{name}";
    gate.add("GET", session + "/state", getSessionState);
    gate.add("PUT", session + "/state", putSessionState);
    gate.add("POST", session + "/state/save", saveSessionState);
    gate.add("POST", session + "/login", signIn);
    gate.add("GET", "/api/states", listStates);
    gate.add("GET", state, getState);
    gate.add("PUT", state, putState);
    gate.add("DELETE", state, deleteState);
    gate.add("POST", state + "/rename", renameState);
    gate.add("POST", state + "/revert", revertState);
}

Task<vault::StorageState> readStartState(Call call, QJsonValue state) {
    if (!state.isString() && !onlyNames(state.toObject()))
        co_return vault::importState(state);
    const QString name =
        state.isString() ? vault::checkedName(state.toString(), "state") : nameIn(Fields(state.toObject()));
    vault::Saved saved = co_await call.broker.logins().use(call.who, name);
    co_return saved.state;
}

QJsonObject toJson(const browser::Restored& restored) {
    return {{"cookies", restored.cookies},
            {"local_storage", restored.localStorage},
            {"session_storage", restored.sessionStorage},
            {"databases", restored.databases},
            {"skipped", vault::toJson(restored.skipped)}};
}

} // namespace baton::api
