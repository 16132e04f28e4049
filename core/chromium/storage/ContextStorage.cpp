#include "core/chromium/storage/ContextStorage.h"

#include "core/chromium/storage/Cookies.h"
#include "core/chromium/storage/StorageTransfer.h"
#include "core/chromium/storage/StorageWatch.h"
#include "core/net/Urls.h"

namespace baton::chromium {
namespace {

Task<QStringList> readVisitedSites(Context context) {
    co_await catchUpWithFrames(context);
    co_return context.history().sites();
}

} // namespace

Task<page::Storage::Ptr> ContextStorage::open(Browser::Ptr browser, QString contextId,
                                              std::shared_ptr<Workers> workers) {
    const QJsonObject params = co_await browser->contextParams(contextId);
    const Context context{browser, contextId, params, workers};
    // A closed context has no parameters either, and must not be mistaken for the default context.
    co_await browser->targets().survey();
    if (params.isEmpty() && contextId != browser->targets().defaultContext() && context.tabs().empty())
        throw Error(ErrorCode::NotFound, "The page was closed.");
    co_return std::make_shared<ContextStorage>(context);
}

ContextStorage::ContextStorage(Context context) : browser_(context.browser), context_(std::move(context)) {
    context_.browser.reset();
}

Task<vault::StorageState> ContextStorage::capture(std::optional<QStringList> sites, page::Depth depth,
                                                  QPointer<page::Tab> first) {
    return captureState(lock(), std::move(sites), depth, qobject_cast<Tab*>(first));
}

Task<page::Restored> ContextStorage::restore(vault::StorageState state, QPointer<page::Tab> tab) {
    return restoreState(lock(), qobject_cast<Tab*>(tab), std::move(state));
}

Task<std::vector<vault::Cookie>> ContextStorage::cookiesOf(QStringList sites) {
    return readCookies(lock(), std::move(sites));
}

Task<> ContextStorage::removeCookies(std::vector<vault::Cookie> cookies) {
    return chromium::removeCookies(lock(), std::move(cookies));
}

Task<QStringList> ContextStorage::visitedSites() {
    return readVisitedSites(lock());
}

void ContextStorage::noteSites(const QStringList& sites) {
    lock().history().noteSites(sites);
}

void ContextStorage::notePlace(const QString& origin, const QString& topOrigin) {
    lock().history().notePlace({webOriginOf(origin), webOriginOf(topOrigin)});
}

std::unique_ptr<page::StorageWatch> ContextStorage::watch() {
    return std::make_unique<StorageWatch>(*lock().browser, context_.id);
}

Context ContextStorage::lock() const {
    Context context = context_;
    context.browser = browser_.lock();
    if (!context.browser)
        throw Error(ErrorCode::BrowserUnreachable, "The connection to the browser was lost.");
    return context;
}

} // namespace baton::chromium
