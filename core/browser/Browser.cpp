#include "core/browser/Browser.h"

#include "core/base/Json.h"
#include "core/base/Urls.h"
#include "core/cdp/SocketTransport.h"

#include <QJsonArray>

namespace baton::browser {
namespace {

constexpr Duration startTimeout = 60s;
constexpr Duration pulseInterval = 10s;
constexpr Duration pulseTimeout = 20s;

bool isOrdinaryPage(const QJsonObject& info) {
    // Prerendered pages have a subtype.
    return info[u"type"] == "page" && !info.contains(u"subtype") &&
           !info[u"url"].toString().startsWith(u"devtools://");
}

Task<> resizeContents(cdp::Session root, QString tabId, QSize size) {
    const QJsonObject window =
        co_await root.call("Browser.getWindowForTarget", json::object("targetId", tabId));
    co_await root.call("Browser.setContentsSize", json::object("windowId", window[u"windowId"], "width",
                                                               size.width(), "height", size.height()));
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
    browser->hasWindow_ = !options.headless;
    co_return browser;
}

Task<Browser::Ptr> Browser::attach(cdp::Address address, int jpegQuality) {
    auto transport = makeLater<cdp::SocketTransport>(address);
    const Deferred<> opened = transport->opened();
    co_await opened;
    const Ptr browser = create(std::move(transport), jpegQuality);
    co_await browser->discoverTabs();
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

Task<> Browser::catchUp() {
    // The browser works in order: the first answer follows the news of every tab, and the second
    // follows the attaching that this news set off.
    const cdp::Session root = root_;
    co_await root.call("Browser.getVersion");
    co_await root.call("Browser.getVersion");
}

Task<QJsonObject> Browser::contextParams(QString contextId) {
    const QJsonObject made = co_await root_.call("Target.getBrowserContexts");
    co_return made[u"browserContextIds"].toArray().contains(contextId)
        ? json::object("browserContextId", contextId)
        : QJsonObject();
}

void Browser::noteOrigin(const QString& contextId, const QString& origin) {
    if (!origin.isEmpty() && !origins_[contextId].contains(origin))
        origins_[contextId] << origin;
}

Task<> Browser::discoverTabs() {
    co_await root_.call("Target.setDiscoverTargets", json::object("discover", true));
    const QJsonObject version = co_await root_.call("Browser.getVersion");
    hasWindow_ = !(version[u"product"].toString() + version[u"userAgent"].toString()).contains(u"Headless");
    discovered_ = true;
    pulse_.start(pulseInterval);
}

void Browser::handle(const cdp::Message& event) {
    const QString method = event.method();
    const QJsonObject params = event.params();
    const QJsonObject info = params[u"targetInfo"].toObject();
    const QString id = info[u"targetId"].toString();
    targets_.follow(event);

    if (method == u"Target.targetCreated" && isOrdinaryPage(info))
        root_.send("Target.attachToTarget", {{"targetId", id}, {"flatten", true}});
    else if (method == u"Target.attachedToTarget" && isOrdinaryPage(info) && !tab(id))
        addTab(params[u"sessionId"].toString(), info);
    else if (method == u"Target.targetInfoChanged" && tab(id))
        tab(id)->setTitle(info[u"title"].toString());
    else if (method == u"Target.detachedFromTarget")
        removeTab(params[u"targetId"].toString());
}

void Browser::addTab(const QString& sessionId, const QJsonObject& info) {
    auto tab = makeLater<Tab>(root_.child(sessionId), info, ++tabsMet_, jpegQuality_);
    if (discovered_)
        tab->markUsed();
    noteOrigin(tab->contextId(), webOriginOf(tab->url()));
    connect(tab.get(), &Tab::visited, this,
            [this, context = tab->contextId()](const QString& origin) { noteOrigin(context, origin); });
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
        if (self)
            connection_.close();
    }
}

void Browser::endProcess() {
    if (process_)
        process_->end();
}

} // namespace baton::browser
