#include "core/vault/StateImport.h"

#include "core/base/Fields.h"
#include "core/base/Json.h"
#include "core/base/Limits.h"
#include "core/vault/CookiesTxt.h"

#include <QRegularExpression>
#include <QUrl>

namespace baton::vault {
namespace {

QJsonObject without(QJsonObject object, std::initializer_list<const char*> known) {
    for (const char* name : known)
        object.remove(QLatin1String(name));
    return object;
}

/// Calls `read` with each object of a list, and the prefix that names its fields.
void forEach(const QJsonValue& list, const QString& name,
             const std::function<void(const QJsonObject&, const QString&)>& read) {
    if (!list.isArray() && !list.isNull() && !list.isUndefined())
        throw Error::invalid(name, "must be a list");
    int index = 0;
    for (const QJsonValue item : list.toArray()) {
        const QString place = QString("%1[%2]").arg(name).arg(index++);
        if (!item.isObject())
            throw Error::invalid(place, "must be an object");
        read(item.toObject(), place + '.');
    }
}

std::optional<double> readExpiry(const QJsonObject& cookie, const Fields& fields) {
    const QString name = fields.has("expires") ? "expires" : "expirationDate";
    if (fields.flag("session").value_or(false) || !fields.has(name))
        return std::nullopt;
    bool isNumber = cookie[name].isDouble();
    const double seconds = isNumber ? cookie[name].toDouble() : cookie[name].toString().toDouble(&isNumber);
    if (!isNumber || !qIsFinite(seconds))
        throw fields.invalid(name, "must be a time in seconds since 1970");
    return seconds > 0 ? std::optional(seconds) : std::nullopt;
}

std::optional<SameSite> readSameSite(const Fields& fields) {
    static const QHash<QString, std::optional<SameSite>> spellings{{"strict", SameSite::Strict},
                                                                   {"lax", SameSite::Lax},
                                                                   {"none", SameSite::None},
                                                                   {"no_restriction", SameSite::None},
                                                                   {"unspecified", {}},
                                                                   {"default", {}},
                                                                   {"", {}}};
    const QString given = fields.text("sameSite", limits::name).trimmed().toLower();
    if (!spellings.contains(given))
        throw fields.invalid("sameSite", "must be Strict, Lax or None");
    return spellings[given];
}

void readPartition(const QJsonObject& object, const Fields& fields, Cookie& cookie) {
    if (!object[u"partitionKey"].isObject()) {
        cookie.partitionKey = fields.text("partitionKey", limits::url);
        cookie.crossSiteAncestor = fields.flag("_crHasCrossSiteAncestor").value_or(true);
        return;
    }
    const Fields key = fields.object("partitionKey");
    cookie.partitionKey = key.text(key.has("topLevelSite") ? "topLevelSite" : "sourceOrigin", limits::url);
    cookie.crossSiteAncestor = key.flag("hasCrossSiteAncestor").value_or(true);
}

Cookie readCookie(const QJsonObject& object, const QString& prefix) {
    const Fields fields(object, prefix);
    for (const char* required : {"name", "value", fields.has("url") ? "url" : "domain"})
        if (!fields.has(required))
            throw fields.invalid(required, "is required");
    const QUrl url(fields.text("url", limits::url));
    Cookie cookie{.name = fields.text("name", limits::state),
                  .value = fields.text("value", limits::state),
                  .domain = fields.has("domain") ? fields.text("domain", limits::url).trimmed() : url.host(),
                  .expires = readExpiry(object, fields),
                  .httpOnly = fields.flag("httpOnly").value_or(false),
                  .secure = fields.flag("secure").value_or(url.scheme() == u"https"),
                  .sameSite = readSameSite(fields),
                  .extra = without(object, {"name", "value", "domain", "path", "url", "expires",
                                            "expirationDate", "session", "hostOnly", "httpOnly", "secure",
                                            "sameSite", "partitionKey", "_crHasCrossSiteAncestor"})};
    if (const QString path = fields.text("path", limits::url); !path.isEmpty())
        cookie.path = path;
    if (const auto hostOnly = fields.flag("hostOnly"))
        cookie.domain = (*hostOnly ? "" : ".") + cookie.host();
    readPartition(object, fields, cookie);
    return cookie;
}

Items readItems(const QJsonValue& storage, const QString& name) {
    Items items;
    if (storage.isObject()) {
        const Fields fields(storage.toObject(), name + '.');
        for (const QString& key : fields.names())
            items.emplace_back(key, fields.text(key, limits::state));
        return items;
    }
    forEach(storage, name, [&](const QJsonObject& item, const QString& prefix) {
        const Fields fields(item, prefix);
        if (!fields.has("name"))
            throw fields.invalid("name", "is required");
        items.emplace_back(fields.text("name", limits::state), fields.text("value", limits::state));
    });
    return items;
}

OriginStorage readOrigin(const QJsonObject& object, const QString& prefix) {
    OriginStorage origin{.origin = Fields(object, prefix).requiredText("origin", limits::url).trimmed(),
                         .localStorage = readItems(object[u"localStorage"], prefix + "localStorage"),
                         .sessionStorage = readItems(object[u"sessionStorage"], prefix + "sessionStorage"),
                         .extra = without(object, {"origin", "localStorage", "sessionStorage", "indexedDB"})};
    forEach(
        object[u"indexedDB"], prefix + "indexedDB",
        [&](const QJsonObject& database, const QString& /*prefix*/) { origin.indexedDb.append(database); });
    return origin;
}

StorageState readState(const QJsonObject& object) {
    if (!object.contains(u"cookies") && !object.contains(u"origins"))
        throw Error(ErrorCode::Validation,
                    R"(This is no storage state: it has neither "cookies" nor "origins".)", {},
                    {{"field", "cookies"}});
    StorageState state{.covered = object[u"covered"].toVariant().toStringList(),
                       .extra = without(object, {"cookies", "origins", "covered", "skipped"})};
    forEach(object[u"cookies"], "cookies", [&](const QJsonObject& cookie, const QString& prefix) {
        state.cookies.push_back(readCookie(cookie, prefix));
    });
    forEach(object[u"origins"], "origins", [&](const QJsonObject& origin, const QString& prefix) {
        state.origins.push_back(readOrigin(origin, prefix));
    });
    state.skipped = importSkipped(object[u"skipped"]);
    return state;
}

/// JSON has no string that spans lines, so a line that starts like a comment is one. The line stays,
/// empty, so that errors count lines as an editor does.
QByteArray withoutCommentLines(const QByteArray& text) {
    QByteArrayList lines = text.split('\n');
    for (QByteArray& line : lines)
        if (const QByteArray start = line.left(limits::name).trimmed();
            start.startsWith("//") || start.startsWith('#'))
            line.clear();
    return lines.join('\n');
}

} // namespace

StorageState importState(const QByteArray& text) {
    if (!text.isValidUtf8() || text.contains('\0'))
        throw Error(ErrorCode::Validation, "The state is not UTF-8 text.", "Save the file as UTF-8.");
    const QByteArray plain = text.startsWith("\xEF\xBB\xBF") ? text.mid(3) : text;
    const QByteArray content = withoutCommentLines(plain);
    const QByteArray start = content.trimmed().left(1);
    if (start == "{" || start == "[")
        return importState(json::parse(content, "The state"));
    return {.cookies = readCookiesTxt(plain)};
}

std::vector<Skipped> importSkipped(const QJsonValue& list) {
    std::vector<Skipped> all;
    for (const QJsonValue skipped : list.toArray())
        all.push_back({skipped[u"what"].toString(), skipped[u"why"].toString()});
    return all;
}

StorageState importState(const QJsonValue& json) {
    if (json.isArray())
        return readState({{"cookies", json}});
    const QJsonValue wrapped = json[u"state"];
    if (wrapped.isString())
        return readState(json::parseObject(wrapped.toString().toUtf8(), "\"state\""));
    return readState(wrapped.isObject() ? wrapped.toObject() : json.toObject());
}

} // namespace baton::vault
