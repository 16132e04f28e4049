#include "tests/support/fake/Storage.h"

#include "core/net/Domains.h"
#include "core/net/Urls.h"
#include "core/vault/Sites.h"

namespace baton::fake {

Task<vault::StorageState> Storage::capture(std::optional<QStringList> sites, page::Depth /*depth*/,
                                           QPointer<page::Tab> /*first*/) {
    const Browser::Ptr browser = requireBrowser();
    co_await browser->answer(Call::ReadStorage);
    const vault::StorageState state{.cookies = browser->data().cookies};
    co_return sites ? vault::withOnlySites(state, *sites) : state;
}

Task<page::Restored> Storage::restore(vault::StorageState state, QPointer<page::Tab> /*tab*/) {
    const Browser::Ptr browser = requireBrowser();
    co_await browser->answer(Call::WriteStorage);
    for (const vault::Cookie& cookie : state.cookies)
        browser->data().put(cookie);
    co_return page::Restored{.cookies = static_cast<int>(state.cookies.size())};
}

Task<std::vector<vault::Cookie>> Storage::cookiesOf(QStringList sites) {
    const vault::StorageState state = co_await capture(sites, page::Depth::Cookies, nullptr);
    co_return state.cookies;
}

Task<> Storage::removeCookies(std::vector<vault::Cookie> cookies) {
    const Browser::Ptr browser = requireBrowser();
    co_await browser->answer(Call::WriteStorage);
    for (const vault::Cookie& cookie : cookies)
        browser->data().remove(cookie);
}

Task<QStringList> Storage::visitedSites() {
    const Browser::Ptr browser = requireBrowser();
    co_await browser->answer(Call::Survey);
    co_return browser->data().visitedSites;
}

void Storage::noteSites(const QStringList& sites) {
    const Browser::Ptr browser = requireBrowser();
    browser->data().visitedSites = joined(browser->data().visitedSites, sites);
}

std::unique_ptr<page::StorageWatch> Storage::watch() {
    auto watch = std::make_unique<page::StorageWatch>();
    requireBrowser()->data().watches.emplace_back(watch.get());
    return watch;
}

Browser::Ptr Storage::requireBrowser() const {
    Browser::Ptr browser = browser_.lock();
    if (!browser)
        throw Browser::unreachable();
    return browser;
}

void SiteTrail::follow(page::Tab& tab) {
    connect(&tab, &page::Tab::changed, this, [this, &tab] { noteShown(tab); });
}

void SiteTrail::noteShown(const page::Tab& tab) {
    const QStringList wider = joined(sites_, {loginSiteOf(webOriginOf(tab.url()))});
    if (std::exchange(sites_, wider) != wider)
        emit grew();
}

} // namespace baton::fake
