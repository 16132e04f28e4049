#include "core/vault/StateImport.h"

#include "core/base/Fields.h"
#include "core/base/Json.h"
#include "core/base/Language.h"
#include "core/base/Limits.h"
#include "core/vault/CookieRules.h"
#include "core/vault/CookiesTxt.h"

#include <QUrl>

#include <cctype>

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
    const bool isNested = object[u"partitionKey"].isObject();
    const Fields key = isNested ? fields.object("partitionKey") : fields;
    const char* site = !isNested ? "partitionKey" : key.has("topLevelSite") ? "topLevelSite" : "sourceOrigin";
    const auto ancestor = key.flag(isNested ? "hasCrossSiteAncestor" : "_crHasCrossSiteAncestor");
    cookie.partitionKey = key.text(site, limits::url);
    if (ancestor && !cookie.partitionKey.isEmpty())
        cookie.crossSiteAncestor = *ancestor;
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
        cookie.domain = scopedDomain(cookie.domain, !*hostOnly);
    if (cookie.domain.size() > limits::url)
        throw fields.invalid("domain", QString("must be at most %1 characters").arg(limits::url));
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

bool isState(const QJsonObject& object) {
    return object.contains(u"cookies") || object.contains(u"origins");
}

StorageState readState(const QJsonObject& object) {
    if (!isState(object))
        throw Error(ErrorCode::Validation,
                    R"(This is no storage state: it has neither "cookies" nor "origins".)", {},
                    {{"field", "cookies"}});
    checkCookieCount(object[u"cookies"].toArray().size());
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

/// JSON has no string that spans lines, so a line that starts like a comment is one. It turns into spaces, so
/// that errors count lines as an editor does.
QByteArray withoutCommentLines(const QByteArray& text) {
    QByteArray content = text;
    const char* const start = text.constData();
    const char* const end = start + text.size();
    for (const char* at = start; at != end;) {
        const char* first =
            std::find_if(at, end, [](char mark) { return std::isspace(static_cast<uchar>(mark)) == 0; });
        at = std::find(first, end, '\n');
        if (const QByteArrayView line(first, at); line.startsWith("//") || line.startsWith('#'))
            std::fill_n(content.data() + (first - start), line.size(), ' ');
    }
    return content;
}

} // namespace

StorageState importState(const QByteArray& text) {
    if (!text.isValidUtf8() || text.contains('\0'))
        throw Error(ErrorCode::Validation, "The state is not UTF-8 text.", "Save the file as UTF-8.");
    const QByteArray plain = text.startsWith("\xEF\xBB\xBF") ? text.mid(3) : text;
    const QByteArray content = withoutCommentLines(plain);
    const QByteArrayView start = QByteArrayView(content).trimmed();
    if ((start.startsWith('{') || start.startsWith('[')) && !startsWithCookieLine(start))
        return importState(json::parse(content, phrase("The state")));
    return {.cookies = readCookiesTxt(QString::fromUtf8(plain))};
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
    // Beside cookies or origins, "state" is just one more field to carry along.
    const QJsonValue wrapped = isState(json.toObject()) ? QJsonValue() : json[u"state"];
    if (wrapped.isString())
        return readState(json::parseObject(wrapped.toString().toUtf8(), "\"state\""));
    return readState(wrapped.isObject() ? wrapped.toObject() : json.toObject());
}

} // namespace baton::vault
