#include "core/chromium/browser/Browser.h"

#include "core/json/Json.h"
#include "core/platform/Log.h"
#include "core/net/Urls.h"
#include "core/chromium/cdp/SocketTransport.h"

#include <QDeadlineTimer>
#include <QJsonArray>

namespace baton::chromium {
namespace {

constexpr Duration startTimeout = 60s;
constexpr Duration pulseInterval = 10s;
constexpr Duration pulseTimeout = 20s;
constexpr Duration firstRetry = 100ms;
constexpr Duration slowestRetry = 2s;

bool isOrdinaryPage(const QJsonObject& info) {
    // Prerendered pages have a subtype.
    return info[u"type"] == "page" && !info.contains(u"subtype") &&
           !info[u"url"].toString().startsWith(u"devtools://");
}

} // namespace

Task<Browser::Ptr> Browser::start(QPointer<BrowserProcess> process, LaunchOptions options, int jpegQuality) {
    const Ptr browser = create(process->takeTransport(), jpegQuality);
    browser->process_ = process;
    const Deferred<> hasTab;
    const QObject waiting;
    connect(
        browser.get(), &Browser::tabsChanged, &waiting, [hasTab] { hasTab.resolve(); }, Qt::QueuedConnection);
    try {
        co_await browser->root_.call("Browser.getVersion", QJsonObject(), startTimeout);
        co_await browser->discoverTabs();
        co_await hasTab.rejectAfter(cdp::Session::patience,
                                    Error(ErrorCode::BrowserUnreachable, "No tab opened."));
    } catch (const Error&) {
        if (!process)
            throw;
        throw process->startFailure();
    }
    // The window's size includes its toolbar. A browser too old for this keeps that size.
    for (const Tab* tab : browser->tabs())
        co_await detach(resizeContents(browser->root_, tab->id(), options.viewport));
    // Its first page must have confirmed its settings before anybody sends it elsewhere.
    if (const auto tabs = browser->tabs(); !tabs.empty())
        co_await waitAtMost(cdp::Session::patience, tabs.front()->catchUp());
    browser->hasWindow_ = !options.headless;
    // Before any client, whose own choice of a folder this would undo. The events go on whatever it chooses.
    browser->root_.send("Browser.setDownloadBehavior", {{"behavior", "default"}, {"eventsEnabled", true}});
    if (TabDefaults::areNeededFor(options)) {
        browser->tabDefaults_ = std::make_unique<TabDefaults>(browser->root_, browser->targets_, options);
        co_await browser->tabDefaults_->start();
    }
    co_return browser;
}

Task<Browser::Ptr> Browser::attach(cdp::Address address, Duration grace, int jpegQuality) {
    auto transport = makeLater<cdp::SocketTransport>(address, address.mayAskConsent ? cdp::consentTimeout
                                                                                    : cdp::connectTimeout);
    const Deferred<> opened = transport->opened();
    co_await opened;
    const Ptr browser = create(std::move(transport), jpegQuality);
    co_await browser->discoverTabs();
    browser->address_ = address;
    browser->grace_ = grace;
    co_return browser;
}

Browser::Ptr Browser::create(LaterPtr<cdp::Transport> transport, int jpegQuality) {
    return {new Browser(std::move(transport), jpegQuality), [](Browser* browser) {
                DeleteLater()(browser);
                browser->connection_.close();
            }};
}

Browser::Browser(LaterPtr<cdp::Transport> transport, int jpegQuality)
    : connection_(std::move(transport)), jpegQuality_(jpegQuality) {
    root_.listen(this, [this](const cdp::Message& event) { handle(event); });
    connect(&connection_, &cdp::Connection::closed, this, [this] {
        pulse_.stop();
        if (interruption_)
            return;
        if (address_ && !signalsBlocked())
            return void(detach(attachAgain()));
        endProcess();
        emit lost();
    });
    // A cut cable or a stopped process closes no socket.
    connect(&pulse_, &QTimer::timeout, this, [this] { checkPulse(); });
}

std::vector<Tab*> Browser::tabs() const {
    std::vector<Tab*> all;
    all.reserve(tabs_.size());
    for (const auto& [id, tab] : tabs_)
        all.push_back(tab.get());
    std::ranges::sort(all, std::greater(),
                      [](const Tab* tab) { return std::tuple(!tab->isBlank(), tab->lastUsed(), tab->id()); });
    return all;
}

Tab* Browser::tab(const QString& id) const {
    const auto found = tabs_.find(id);
    return found == tabs_.end() ? nullptr : found->second.get();
}

Lease Browser::admitClient() {
    ++clients_;
    emit clientsChanged();
    return makeLease(this, [this] {
        --clients_;
        emit clientsChanged();
    });
}

Task<> Browser::settled() const {
    if (const auto interruption = interruption_)
        co_await *interruption;
}

Task<> Browser::catchUp() {
    const cdp::Session root = root_;
    co_await settled();
    // The browser works in order: the first answer follows the news of every tab, and the second
    // follows the attaching that this news set off.
    co_await root.call("Browser.getVersion");
    co_await root.call("Browser.getVersion");
}

Task<QJsonObject> Browser::contextParams(QString contextId) {
    const QJsonObject made = co_await root_.call("Target.getBrowserContexts");
    co_return made[u"browserContextIds"].toArray().contains(contextId)
        ? json::object("browserContextId", contextId)
        : QJsonObject();
}

Task<> Browser::discoverTabs() {
    co_await root_.call("Target.setDiscoverTargets", json::object("discover", true));
    const QJsonObject version = co_await root_.call("Browser.getVersion");
    hasWindow_ = !(version[u"product"].toString() + version[u"userAgent"].toString()).contains(u"Headless");
    discovered_ = true;
    pulse_.start(pulseInterval);
}

Task<> Browser::attachAgain() {
    const QPointer self(this);
    const Deferred<> over = interruption_.emplace();
    const QSet<QString> contexts = targets_.restart();
    const QDeadlineTimer deadline(grace_);
    log::info("The connection to a browser has dropped, and is being made again.");
    absent_ = std::exchange(tabs_, {});
    emit interrupted();
    emit tabsChanged();

    const auto isWanted = [&] { return self && !signalsBlocked(); };
    std::optional<bool> isBack;
    for (Duration rest = 1ms; !isBack; rest = std::clamp(2 * rest, firstRetry, slowestRetry)) {
        co_await sleepFor(rest);
        if (!isWanted() || deadline.hasExpired())
            break;
        try {
            isBack = co_await tryAgain(contexts, Duration(deadline.remainingTime()));
        } catch (const Error& error) {
            log::debug(error.message());
        }
        if (self && isBack != true) {
            connection_.close();
            tabs_.clear();
        }
    }
    if (isWanted()) {
        interruption_.reset();
        for (const auto& [id, earlier] : std::exchange(absent_, {}))
            if (isBack == true && !tab(id))
                emit earlier->closed();
        if (isBack == true)
            emit resumed();
        else
            emit lost();
    }
    over.resolve();
}

Task<bool> Browser::tryAgain(QSet<QString> contexts, Duration patience) {
    const QPointer self(this);
    auto transport = makeLater<cdp::SocketTransport>(
        *address_, address_->mayAskConsent ? patience : std::min(patience, cdp::connectTimeout));
    const Deferred<> opened = transport->opened();
    co_await opened.settled();
    if (!self || signalsBlocked() || transport->isGone())
        co_return false;
    co_await opened;
    connection_.reopen(std::move(transport));
    discovered_ = false;

    // Some hosts start a new browser for each connection. A context's id is random.
    const cdp::Session root = root_;
    const QJsonObject made = co_await root.call("Target.getBrowserContexts");
    const QJsonObject listed = co_await root.call("Target.getTargets");
    bool isSame = contexts.contains(made[u"defaultBrowserContextId"].toString());
    for (const auto& target : listed[u"targetInfos"].toArray())
        isSame = isSame || contexts.contains(target[u"browserContextId"].toString());
    if (!self || !isSame)
        co_return false;
    co_await discoverTabs();
    network_.restart();
    co_return true;
}

void Browser::handle(const cdp::Message& event) {
    const QString method = event.method();
    const QJsonObject params = event.params();
    const QJsonObject info = params[u"targetInfo"].toObject();
    const QString id = info[u"targetId"].toString();
    targets_.follow(event);
    downloads_.follow(event);

    if (method == u"Target.targetCreated" && isOrdinaryPage(info))
        root_.send("Target.attachToTarget", {{"targetId", id}, {"flatten", true}});
    else if (method == u"Target.attachedToTarget" && isOrdinaryPage(info) && !tab(id))
        addTab(params[u"sessionId"].toString(), info);
    else if (method == u"Target.targetInfoChanged" && tab(id))
        tab(id)->update(info);
    else if (method == u"Target.detachedFromTarget")
        removeTab(params[u"targetId"].toString());
}

void Browser::addTab(const QString& sessionId, const QJsonObject& info) {
    auto tab = makeLater<Tab>(root_.child(sessionId), info, ++tabsMet_, jpegQuality_);
    if (discovered_)
        tab->markUsed();
    else if (const auto earlier = absent_.find(tab->id()); earlier != absent_.end())
        tab->succeed(*earlier->second);
    ContextHistory& history = historyOf(tab->contextId());
    history.notePlace({webOriginOf(tab->url())});
    connect(tab.get(), &Tab::visited, this,
            [&history, page = tab.get()](const QString& origin, bool isRemote) {
                history.noteVisit(origin, page->url(), isRemote);
            });
    connect(tab.get(), &Tab::changed, this, &Browser::tabsChanged);
    const QString id = tab->id();
    emit tabOpened(tabs_.emplace(id, std::move(tab)).first->second.get());
    emit tabsChanged();
}

void Browser::removeTab(const QString& id) {
    const auto removed = tabs_.extract(id);
    if (!removed)
        return;
    emit removed.mapped()->closed();
    emit tabsChanged();
}

Task<> Browser::checkPulse() {
    const QPointer self(this);
    try {
        co_await root_.call("Browser.getVersion", QJsonObject(), pulseTimeout);
    } catch (const Error&) {
        if (!self || !connection_.isOpen())
            co_return;
        // It is not attached again. The browser may not know that this connection is dead, and its pages
        // would wait for Baton's old sessions.
        address_.reset();
        connection_.close();
    }
}

void Browser::endProcess() {
    if (process_)
        process_->end();
}

} // namespace baton::chromium
