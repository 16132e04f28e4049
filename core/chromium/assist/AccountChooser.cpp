#include "core/chromium/assist/AccountChooser.h"

#include "core/chromium/browser/Browser.h"
#include "core/json/Json.h"
#include "core/net/Urls.h"
#include "core/types/Limits.h"

#include <QDeadlineTimer>
#include <QJsonArray>

#include <algorithm>
#include <optional>

namespace baton::assist {
namespace {

constexpr Duration enablingInterval = 500ms;
/// How long a provider may take over the accounts once its popup has closed.
constexpr Duration fetchingTime = 30s;

/// Counts the choosers that the whole browser has shown.
Task<int> countChoosers(cdp::Session root) {
    const QJsonObject counted =
        co_await root.call("Browser.getHistograms", json::object("query", "Blink.FedCm.AccountsDialogShown"));
    co_return counted[u"histograms"][0][u"count"].toInt();
}

Task<bool> mayUseFedCm(cdp::Session session) {
    const QJsonObject tree = co_await session.send("Page.getFrameTree");
    const QJsonObject policy = co_await session.call(
        "Page.getPermissionsPolicyState", json::object("frameId", tree[u"frameTree"][u"frame"][u"id"]));
    for (const QJsonValue state : policy[u"states"].toArray())
        if (state[u"feature"] == "identity-credentials-get")
            co_return state[u"allowed"].toBool();
    co_return false;
}

protocol::Choice choiceFor(const QJsonValue& account) {
    const QString name = account[u"name"].toString().left(limits::name);
    const QString address = account[u"email"].toString().left(limits::name);
    return {.label =
                name.isEmpty() || address.isEmpty() ? name + address : QString("%1 (%2)").arg(name, address),
            .group = siteOf(account[u"idpConfigUrl"].toString())};
}

Task<> answerChooser(cdp::Session session, QJsonObject dialog, protocol::Answer answer) {
    QJsonObject params = json::object("dialogId", dialog.value(u"dialogId"));
    QString method = "FedCm.dismissDialog";
    const int index = answer.chosen.empty() ? -1 : answer.chosen.front();
    if (answer.accept && index >= 0 && index < dialog.value(u"accounts").toArray().size()) {
        method = "FedCm.selectAccount";
        params.insert("accountIndex", index);
    } else if (answer.accept && dialog.value(u"dialogType") == "ConfirmIdpLogin") {
        method = "FedCm.clickDialogButton";
        params.insert("dialogButton", "ConfirmIdpLoginContinue");
    }
    // The command fails only if the dialog has gone.
    co_await session.send(method, params).settled();
}

} // namespace

AccountChooser::AccountChooser(chromium::Browser& browser, chromium::Tab& tab)
    : browser_(browser), tab_(&tab) {
    const auto start = [this](const cdp::Session& session) {
        tasks_.start(ignoringFailure(enable(session)));
    };
    std::ranges::for_each(tab.sessions(), start);
    connect(&tab, &chromium::Tab::frameAttached, this, start);
    connect(&tab, &chromium::Tab::heard, this, &AccountChooser::handle);
}

AccountChooser::~AccountChooser() {
    if (!tab_)
        return;
    withdraw();
    for (const cdp::Session& session : tab_->sessions())
        session.send("FedCm.disable");
}

/// `FedCm.enable` crashes the whole browser from the moment that a provider's popup opens until the chooser
/// shows or the request ends. A session that is enabled already is safe.
Task<> AccountChooser::enable(cdp::Session session) {
    if (session.id() != tab_->session().id()) {
        const bool isAllowed = co_await mayUseFedCm(session);
        if (!isAllowed)
            co_return;
    }
    std::optional<int> choosersBefore;
    QDeadlineTimer fetching(0);
    for (;;) {
        const bool hasPopup = co_await hasProviderPopup();
        if (!hasPopup && fetching.hasExpired())
            break;
        const int choosers = co_await countChoosers(browser_.root());
        if (!choosersBefore)
            choosersBefore = choosers;
        if (hasPopup)
            fetching.setRemainingTime(fetchingTime);
        else if (choosers != choosersBefore)
            break;
        // Every tab asks about every other.
        const auto crowd = std::max<qsizetype>(1, std::ssize(browser_.tabs()) / 5);
        co_await sleepFor(enablingInterval * crowd * crowd);
    }
    session.send("FedCm.enable");
}

/// That popup has a window of its own, and no opener.
Task<bool> AccountChooser::hasProviderPopup() {
    co_await browser_.catchUp();
    if (!tab_)
        throw cdp::pageClosed();
    const auto windowOf = [root = browser_.root()](const chromium::Tab* tab) {
        return root.call("Browser.getWindowForTarget", json::object("targetId", tab->id()));
    };
    std::vector<cdp::Answer> others;
    for (const chromium::Tab* other : browser_.chromiumTabs())
        if (other != tab_ && other->contextId() == tab_->contextId() && other->openerId().isEmpty() &&
            other->id() != tab_->openerId())
            others.push_back(windowOf(other));
    if (others.empty())
        co_return false;
    const QJsonObject own = co_await windowOf(tab_);
    for (const cdp::Answer& other : others) {
        try {
            const QJsonObject window = co_await other;
            if (window[u"windowId"] != own[u"windowId"])
                co_return true;
        } catch (const Error&) {
            co_return true; // It has just closed, and may have been that popup.
        }
    }
    co_return false;
}

void AccountChooser::handle(const cdp::Session& session, const cdp::Message& event) {
    if (event.method() == u"FedCm.dialogShown")
        ask(session, event.params());
    else if (event.method() == u"FedCm.dialogClosed" || (event.method() == u"Page.frameNavigated" &&
                                                         event.params().value(u"frame")[u"id"] == tab_->id()))
        withdraw();
}

/// A page has one dialog at a time, which several of its sessions may report.
void AccountChooser::ask(const cdp::Session& session, const QJsonObject& dialog) {
    withdraw();
    const QString type = dialog[u"dialogType"].toString();
    if (type == u"AutoReauthn")
        return;
    const QString heading = (dialog[u"title"].toString() + '\n' + dialog[u"subtitle"].toString()).trimmed();
    protocol::Prompt prompt{.kind = protocol::PromptKind::Account,
                            .origin = webOriginOf(tab_->url()),
                            .explanation = Message::verbatim(heading.left(limits::reason))};
    if (type == u"AccountChooser") {
        for (const auto& account : dialog[u"accounts"].toArray())
            prompt.choices.push_back(choiceFor(account));
    } else if (type == u"ConfirmIdpLogin") {
        prompt.remedy = Message("Sign in at the provider");
    } else {
        prompt.kind = protocol::PromptKind::Notice;
        prompt.explanation = Message("The identity provider has refused the sign-in.");
    }
    prompt_ = tab_->prompts().raise(prompt, std::bind_front(answerChooser, session, dialog));
}

void AccountChooser::withdraw() {
    tab_->prompts().withdraw(prompt_);
}

} // namespace baton::assist
