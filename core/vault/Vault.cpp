#include "core/vault/Vault.h"

#include "core/base/Limits.h"
#include "core/base/Urls.h"
#include "core/vault/StateExport.h"
#include "core/vault/StateImport.h"

#include <QRegularExpression>

namespace baton::vault {
namespace {

// Content::about has the "current" and the "previous" version's description, in the order of the parts.

QJsonObject describe(const StorageState& state, const QString& by, TimePoint at) {
    QStringList sites;
    QList<double> expiries;
    qsizetype items = 0;
    qsizetype databases = 0;
    for (const OriginStorage& origin : state.origins) {
        sites << siteOf(origin.origin);
        items += std::ssize(origin.localStorage) + std::ssize(origin.sessionStorage);
        databases += origin.indexedDb.size();
    }
    for (const Cookie& cookie : state.cookies) {
        sites << cookie.host();
        // Some tools write "never" as a number that no clock can hold.
        if (constexpr double year9999 = 253402300799; cookie.expires)
            expiries << std::min(*cookie.expires, year9999) * 1000;
    }
    sites.removeDuplicates();
    std::ranges::sort(expiries);
    const auto time = [&](qsizetype index) {
        return expiries.isEmpty() ? QJsonValue() : qRound64(expiries[index]);
    };
    return {{"sites", QJsonArray::fromStringList(sites)},
            {"cookies", static_cast<int>(state.cookies.size())},
            {"items", items},
            {"databases", databases},
            {"saved_at", static_cast<qint64>(epochMs(at))},
            {"saved_by", by},
            {"first_expiry", time(0)},
            {"last_expiry", time(expiries.size() - 1)}};
}

std::optional<TimePoint> timeOf(const QJsonValue& value) {
    return value.isDouble() ? std::optional(fromEpochMs(value.toInteger())) : std::nullopt;
}

Summary summaryOf(const QString& name, const QJsonObject& about) {
    const QJsonValue current = about[u"current"];
    return {name,
            current[u"sites"].toVariant().toStringList(),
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
            QString("A login named \"%1\" exists.").arg(name),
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
            field, QString("must be NAME or NAME@ENVIRONMENT, in at most %1 characters").arg(limits::name));
    return clean;
}

std::vector<Summary> Vault::list() const {
    std::vector<Summary> all;
    for (const sealed::Head& head : files_.heads())
        all.push_back(summaryOf(head.name, head.about));
    return all;
}

Task<Saved> Vault::load(QString name) {
    require(name);
    const Content content = co_await files_.read(name);
    Saved saved{importState(content.parts.value(0)), summaryOf(name, content.about).savedAt};
    co_return saved;
}

Task<> Vault::save(QString name, StorageState state, QString by, TimePoint at, bool mayReplace) {
    const QByteArray text = exportState(state);
    if (text.size() > limits::state)
        throw Error(ErrorCode::TooLarge, QString("The state is larger than %1 bytes.").arg(limits::state));
    return files_.update(name, [=, about = describe(state, by, at)](Content& content) {
        if (!mayReplace && !content.parts.isEmpty())
            throw nameTaken(name);
        content.about = {{"current", about}, {"previous", content.about.value(u"current")}};
        content.parts = QByteArrayList{text} + content.parts.mid(0, 1);
        return true;
    });
}

Task<> Vault::refreshCookies(QString name, std::vector<Cookie> cookies, TimePoint savedAt) {
    require(name);
    return files_.update(name, [=](Content& content) {
        const Summary summary = summaryOf(name, content.about);
        if (summary.savedAt != savedAt)
            return false;
        StorageState state = importState(content.parts.first());
        if (std::exchange(state.cookies, cookies) == cookies)
            return false;
        content.about.insert("current", describe(state, summary.savedBy, savedAt));
        content.parts.first() = exportState(state);
        return true;
    });
}

Task<> Vault::goBack(QString name) {
    require(name);
    return files_.update(name, [name](Content& content) {
        if (content.parts.size() < 2)
            throw Error(ErrorCode::Conflict, QString("\"%1\" has no previous version.").arg(name));
        content.about = {{"current", content.about.value(u"previous")},
                         {"previous", content.about.value(u"current")}};
        content.parts.swapItemsAt(0, 1);
        return true;
    });
}

Task<> Vault::rename(QString name, QString newName) {
    require(name);
    const Content old = co_await files_.read(name);
    const std::function fill = [&](Content& content) {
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
        throw Error(ErrorCode::NotFound, QString("There is no saved login named \"%1\".").arg(name));
}

} // namespace baton::vault
