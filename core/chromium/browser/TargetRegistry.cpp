#include "core/chromium/browser/TargetRegistry.h"

#include "core/json/Json.h"

#include <QJsonArray>

namespace baton::chromium {
namespace {

// Hidden pages last for moments, but clients hear of their end after Baton does.
constexpr qsizetype rememberedPages = 1000;

} // namespace

void TargetRegistry::follow(const cdp::Message& event) {
    const QJsonObject params = event.params();
    const QJsonObject info = params[u"targetInfo"].toObject();
    if (event.method() == u"Target.targetCreated")
        contexts_.insert(info[u"targetId"].toString(), info[u"browserContextId"].toString());
    else if (event.method() == u"Target.targetDestroyed")
        contexts_.remove(params[u"targetId"].toString());
}

Task<> TargetRegistry::survey() {
    if (!ownBrowser_.isEmpty())
        co_return;
    const QJsonObject made = co_await root_.call("Target.getBrowserContexts");
    defaultContext_ = made[u"defaultBrowserContextId"].toString();
    // Older browsers name only the other contexts.
    for (const QString& context : std::as_const(contexts_))
        if (defaultContext_.isEmpty() && !made[u"browserContextIds"].toArray().contains(context))
            defaultContext_ = context;
    const QJsonObject own = co_await root_.call("Target.getTargetInfo");
    ownBrowser_ = own[u"targetInfo"][u"targetId"].toString();
}

QSet<QString> TargetRegistry::restart() {
    QSet<QString> known(contexts_.begin(), contexts_.end());
    known << defaultContext_;
    known.remove(QString());
    contexts_.clear();
    ownBrowser_.clear();
    return known;
}

QString TargetRegistry::downloadPath(const QString& contextId, const QString& downloadId,
                                     const QString& name) const {
    const QJsonObject rule = downloadRules_.value(contextId);
    const QString folder = rule[u"downloadPath"].toString();
    return folder.isEmpty() ? folder
                            : folder + '/' + (rule[u"behavior"] == "allowAndName" ? downloadId : name);
}

Task<QString> TargetRegistry::createHidden(QJsonObject context) {
    context.insert("url", "about:blank");
    context.insert("hidden", true);
    context.insert("background", true);
    // Clients hear of the page, and of the "tab" target around it, before Baton learns its id. The browser
    // works in order, so they are the blank ones that appear between these two answers.
    const cdp::Answer before = root_.call("Browser.getVersion");
    const cdp::Answer created = root_.call("Target.createTarget", context);
    co_await before.settled();
    ++creating_;
    co_await created.settled();
    --creating_;
    const QJsonObject target = co_await created;
    claim(target[u"targetId"].toString());
    co_return target[u"targetId"].toString();
}

bool TargetRegistry::isOwn(const QJsonObject& info) {
    const QString id = info[u"targetId"].toString();
    if (creating_ > 0 && (info[u"type"] == "other" || info[u"type"] == "tab") && info[u"url"] == "")
        claim(id);
    return !id.isEmpty() && (id == ownBrowser_ || hidden_.contains(id));
}

void TargetRegistry::claim(const QString& targetId) {
    if (!hidden_.contains(targetId))
        hidden_.append(targetId);
    if (hidden_.size() > rememberedPages)
        hidden_.removeFirst();
}

} // namespace baton::chromium
