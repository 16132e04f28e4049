#include "core/chromium/browser/OwnTabs.h"

namespace baton::chromium {
namespace {

constexpr auto ownTabUrl = "about:blank#baton";
// Clients hear of a tab's end after Baton does.
constexpr qsizetype rememberedTabs = 100;

} // namespace

Task<QString> OwnTabs::open(QJsonObject context) {
    context.insert("url", ownTabUrl);
    context.insert("background", true);
    // The events for the tab come before its id does. The browser works in order, so they lie between these
    // two answers.
    const cdp::Answer before = root_.call("Browser.getVersion");
    const cdp::Answer created = root_.call("Target.createTarget", context);
    co_await before.settled();
    ++opening_;
    co_await created.settled();
    --opening_;
    const QJsonObject target = co_await created;
    claim(target[u"targetId"].toString());
    co_return target[u"targetId"].toString();
}

bool OwnTabs::contains(const QJsonObject& info) {
    const QString id = info[u"targetId"].toString();
    const bool isTab = info[u"type"] == "page" || info[u"type"] == "tab";
    if (opening_ > 0 && isTab && !info.contains(u"openerId") &&
        (info[u"url"] == "" || info[u"url"] == ownTabUrl))
        claim(id);
    return ids_.contains(id);
}

void OwnTabs::claim(const QString& targetId) {
    if (!ids_.contains(targetId))
        ids_.append(targetId);
    if (ids_.size() > rememberedTabs)
        ids_.removeFirst();
}

} // namespace baton::chromium
