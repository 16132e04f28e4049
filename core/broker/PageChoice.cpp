#include "core/broker/PageChoice.h"

#include "core/net/Urls.h"

#include <QJsonArray>

namespace baton::broker {
namespace {

using Tabs = std::vector<page::Tab*>;

constexpr Duration askingTime = 1s;

QJsonObject listing(const QString& field, const Tabs& tabs) {
    QJsonArray candidates;
    for (const page::Tab* tab : tabs)
        candidates.append(QJsonObject{
            {"target_id", tab->id()}, {"url", withoutSecrets(tab->url())}, {"title", tab->title()}});
    return {{"field", field}, {"candidates", candidates}};
}

Error noSuchPage(const QString& field, const Tabs& tabs) {
    return {ErrorCode::NotFound,
            Message("\"%1\" matches no page of this browser.").arg(field),
            {},
            listing(field, tabs)};
}

Error unclear(const Tabs& tabs) {
    return {ErrorCode::Conflict, Message("It is unclear which of %1 pages is meant.").arg(tabs.size()),
            R"(Name one with "target_id" or "page_url".)", listing("target_id", tabs)};
}

Tabs where(Tabs tabs, const std::function<bool(const page::Tab*)>& keep) {
    std::erase_if(tabs, std::not_fn(keep));
    return tabs;
}

page::Tab* byUrl(const Tabs& tabs, const QString& pattern) {
    Tabs matches = where(tabs, [&](const page::Tab* tab) { return tab->url() == pattern; });
    if (matches.empty())
        matches = where(tabs, [&](const page::Tab* tab) { return urlMatches(tab->url(), pattern); });
    if (matches.empty())
        throw noSuchPage("page_url", tabs);
    if (matches.size() > 1)
        throw unclear(matches);
    return matches.front();
}

using LoadTimes = std::map<double, QString>;

Task<> noteLoadTime(Task<double> loadTime, QString id, std::shared_ptr<LoadTimes> times) {
    const double loaded = co_await loadTime;
    times->emplace(loaded, id);
}

/// Finds the newest among pages that were open before Baton attached. Empty if none of them answers.
Task<QString> lastLoaded(Tabs tabs) {
    const auto times = std::make_shared<LoadTimes>();
    std::vector<Task<>> questions;
    for (page::Tab* tab : tabs)
        questions.push_back(noteLoadTime(tab->loadTime(), tab->id(), times));
    co_await waitAtMost(askingTime, allSettled(std::move(questions)));
    co_return times->empty() ? QString() : times->rbegin()->second;
}

} // namespace

Task<page::Tab*> choosePage(page::Browser::Ptr browser, PageChoice choice) {
    co_await browser->catchUp();
    const Tabs all = browser->tabs();
    if (!choice.targetId.isEmpty()) {
        page::Tab* named = browser->tab(choice.targetId);
        if (!named)
            throw noSuchPage("target_id", all);
        co_return named;
    }
    if (!choice.pageUrl.isEmpty())
        co_return byUrl(all, choice.pageUrl);
    if (all.empty())
        throw Error(ErrorCode::Conflict, "The browser has no page.", "Open one, then ask again.");

    page::Tab* first = all.front();
    const Tabs candidates =
        where(all, [&](const page::Tab* tab) { return tab->isBlank() == first->isBlank(); });
    if (candidates.size() == 1 || first->lastUsed())
        co_return first;
    if (std::ranges::any_of(candidates,
                            [&](const page::Tab* tab) { return tab->contextId() != first->contextId(); }))
        throw unclear(candidates);
    const QString newest = co_await lastLoaded(candidates);
    if (!browser->tab(newest))
        throw unclear(browser->tabs());
    co_return browser->tab(newest);
}

} // namespace baton::broker
