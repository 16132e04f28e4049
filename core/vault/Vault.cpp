#include "core/vault/Vault.h"

#include "core/net/Domains.h"
#include "core/platform/Random.h"
#include "core/types/Limits.h"
#include "core/vault/Sites.h"
#include "core/vault/StateImport.h"

#include <QRegularExpression>
#include <QScopeGuard>

namespace baton::vault {
namespace {

// Content::about has the "current" and the "previous" version's description, in the order of the parts.

QJsonObject describe(QJsonObject about, const StorageState& state, const QStringList& sites) {
    QList<double> expiries;
    qsizetype items = 0;
    qsizetype databases = 0;
    for (const OriginStorage& origin : state.origins) {
        items += std::ssize(origin.localStorage) + std::ssize(origin.sessionStorage);
        databases += origin.indexedDb.size();
    }
    for (const Cookie& cookie : state.cookies) {
        // Some tools write "never" as a number that no clock can hold.
        if (constexpr double year9999 = 253402300799; cookie.expires)
            expiries << std::min(*cookie.expires, year9999) * 1000;
    }
    std::ranges::sort(expiries);
    const auto time = [&](qsizetype index) {
        return expiries.isEmpty() ? QJsonValue() : qRound64(expiries[index]);
    };
    about.insert("sites", QJsonArray::fromStringList(sites));
    about.insert("cookies", static_cast<int>(state.cookies.size()));
    about.insert("items", items);
    about.insert("databases", databases);
    about.insert("first_expiry", time(0));
    about.insert("last_expiry", time(expiries.size() - 1));
    return about;
}

std::optional<TimePoint> timeOf(const QJsonValue& value) {
    return value.isDouble() ? std::optional(fromEpochMs(value.toInteger())) : std::nullopt;
}

QStringList sitesIn(const QJsonValue& about) {
    QStringList sites = about[u"sites"].toVariant().toStringList();
    // A version with no id lists hosts.
    if (!about[u"id"].isString())
        std::ranges::transform(sites, sites.begin(), loginSiteOf);
    sites.removeDuplicates();
    sites.removeAll(QString());
    return sites;
}

Version versionIn(const QJsonValue& about) {
    return {about[u"id"].toString(QString::number(about[u"saved_at"].toInteger())),
            about[u"revision"].toInt()};
}

Saved savedIn(const QString& name, const Content& content, const QString& which = "current") {
    const QJsonValue about = content.about[which];
    return {name, importStored(content.parts.value(which == u"current" ? 0 : 1)), versionIn(about),
            sitesIn(about)};
}

QByteArray checkedText(const StorageState& state) {
    QByteArray text = exportState(state);
    if (text.size() > limits::state)
        throw Error(ErrorCode::TooLarge, Message("The state is larger than %1 bytes.").arg(limits::state));
    return text;
}

/// Gives the version that it now is.
Version changeInPlace(Content& content, const Saved& saved, const QString& which = "current") {
    QJsonObject about = describe(content.about.value(which).toObject(), saved.state, saved.sites);
    about.insert("id", saved.version.id);
    about.insert("revision", saved.version.revision + 1);
    content.about.insert(which, about);
    content.parts[which == u"current" ? 0 : 1] = checkedText(saved.state);
    return versionIn(about);
}

Summary summaryOf(const QString& name, const QJsonObject& about) {
    const QJsonValue current = about[u"current"];
    return {name,
            sitesIn(current),
            current[u"cookies"].toInt(),
            current[u"items"].toInt(),
            current[u"databases"].toInt(),
            fromEpochMs(current[u"saved_at"].toInteger()),
            current[u"saved_by"].toString(),
            timeOf(current[u"first_expiry"]),
            timeOf(current[u"last_expiry"]),
            timeOf(about[u"previous"][u"saved_at"])};
}

Error nameTaken(const QString& name) {
    return {ErrorCode::Conflict,
            Message("A login named \"%1\" exists.").arg(name),
            "Choose another name.",
            {{"field", "name"}}};
}

} // namespace

QString checkedName(const QString& name, const QString& field) {
    static const QRegularExpression control("\\p{Cc}");
    const QString clean = name.trimmed().normalized(QString::NormalizationForm_C);
    // A URL cannot carry a part that is only dots.
    if (clean.isEmpty() || clean.size() > limits::name || clean.contains(control) || clean.startsWith('@') ||
        clean.endsWith('@') || clean == u"." || clean == u"..")
        throw Error::invalid(
            field, Message("must be NAME or NAME@ENVIRONMENT, in at most %1 characters").arg(limits::name));
    return clean;
}

std::vector<Summary> Vault::list() const {
    std::vector<Summary> all;
    for (const sealed::Head& head : files_.heads())
        all.push_back(summaryOf(head.name, head.about));
    return all;
}

std::optional<Summary> Vault::summary(const QString& name) const {
    const auto head = files_.head(name);
    return head ? std::optional(summaryOf(name, head->about)) : std::nullopt;
}

Task<Saved> Vault::load(QString name) {
    require(name);
    const Content content = co_await files_.read(name);
    const auto parsing = files_.worker().run([name, content] { return savedIn(name, content); });
    co_return co_await parsing;
}

Task<QByteArray> Vault::exported(QString name, Format format) {
    require(name);
    const QByteArray text = (co_await files_.read(name)).parts.value(0);
    // Even for the format that it is in, since reading brings an older login's values up to date.
    const auto converting =
        files_.worker().run([text, format] { return exportState(importStored(text), format); });
    co_return co_await converting;
}

Vault::StoredVersion Vault::storedVersionOf(const StorageState& state, const QStringList& sites,
                                            const SaveOrder& order) {
    if (holdsNothing(state))
        throw Error(ErrorCode::Conflict, "The state has no cookies or storage, so nothing was saved.",
                    "Sign in first.");
    const QJsonObject about{{"id", randomId("version")},
                            {"saved_at", static_cast<qint64>(epochMs(order.at))},
                            {"saved_by", order.by}};
    return {checkedText(state), describe(about, state, sites)};
}

Task<Version> Vault::save(SaveOrder order, StorageState state, QStringList sites) {
    const auto writing = files_.worker().run(
        [order, state = std::move(state), sites] { return storedVersionOf(state, sites, order); });
    const StoredVersion part = co_await writing;
    co_return co_await store(order, part);
}

Task<std::vector<Skipped>> Vault::import(SaveOrder order, QByteArray text) {
    const auto reading = files_.worker().run([order, text] {
        const StorageState state = importState(text);
        std::vector<Skipped> skipped = state.skipped;
        std::ranges::copy(notRestorable(state), std::back_inserter(skipped));
        return std::pair(storedVersionOf(state, sitesOf(state), order), skipped);
    });
    auto read = co_await reading;
    co_await store(order, read.first);
    co_return read.second;
}

Task<Version> Vault::store(SaveOrder order, StoredVersion part) {
    const std::function replace = [order, part](Content& content) {
        if (!order.mayReplace && !content.parts.isEmpty())
            throw nameTaken(order.name);
        if (!order.replaces.isEmpty() && versionIn(content.about.value(u"current")).id != order.replaces)
            throw Error(ErrorCode::Conflict,
                        Message("\"%1\" has been replaced or deleted since it was loaded.").arg(order.name));
        content.about = {{"current", part.about}, {"previous", content.about.value(u"current")}};
        content.parts = QByteArrayList{part.text} + content.parts.mid(0, 1);
        return true;
    };
    co_await files_.update(order.name, replace);
    co_return versionIn(part.about);
}

Task<std::optional<Version>> Vault::refresh(QString name, QString id, std::function<bool(Saved&)> change) {
    if (renaming_.contains(name))
        throw Error(ErrorCode::Conflict, Message("\"%1\" is being renamed.").arg(name));
    const auto version = std::make_shared<std::optional<Version>>();
    const std::function rewrite = [=](Content& content) {
        if (content.parts.isEmpty() || versionIn(content.about.value(u"current")).id != id)
            return false;
        Saved saved = savedIn(name, content);
        const bool changed = change(saved);
        *version = changed ? changeInPlace(content, saved) : saved.version;
        return changed;
    };
    if (contains(name))
        co_await files_.update(name, rewrite);
    co_return *version;
}

Task<> Vault::removeSite(QString name, QString site) {
    require(name);
    return files_.update(name, [name, site](Content& content) {
        const QStringList sites = sitesIn(content.about.value(u"current"));
        if (!sites.contains(site))
            throw Error(ErrorCode::NotFound, Message("\"%1\" has no such site.").arg(name));
        for (const QString& which : QStringList{"current", "previous"}.first(content.parts.size())) {
            Saved saved = savedIn(name, content, which);
            saved.sites.removeAll(site);
            saved.state = withOnlySites(std::move(saved.state), saved.sites);
            if (which == u"current" && holdsNothing(saved.state))
                throw Error(ErrorCode::Conflict,
                            Message("\"%1\" would hold nothing without that site.").arg(name),
                            "Delete the login instead.");
            changeInPlace(content, saved, which);
            if (holdsNothing(saved.state)) {
                content.about.remove(which);
                content.parts.removeLast();
            }
        }
        return true;
    });
}

Task<> Vault::goBack(QString name) {
    require(name);
    return files_.update(name, [name](Content& content) {
        if (content.parts.size() < 2)
            throw Error(ErrorCode::Conflict, Message("\"%1\" has no previous version.").arg(name));
        content.about = {{"current", content.about.value(u"previous")},
                         {"previous", content.about.value(u"current")}};
        content.parts.swapItemsAt(0, 1);
        return true;
    });
}

Task<> Vault::rename(QString name, QString newName) {
    require(name);
    renaming_ << name;
    const auto renamed = qScopeGuard([&] { renaming_.removeOne(name); });
    const Content old = co_await files_.read(name);
    const std::function fill = [=](Content& content) {
        if (!content.parts.isEmpty())
            throw nameTaken(newName);
        content = old;
        return true;
    };
    co_await files_.update(newName, fill);
    co_await files_.remove(name);
}

Task<> Vault::remove(QString name) {
    require(name);
    return files_.remove(name);
}

void Vault::require(const QString& name) const {
    if (!contains(name))
        throw Error(ErrorCode::NotFound, Message("There is no saved login named \"%1\".").arg(name));
}

} // namespace baton::vault
