#include "core/vault/StateImport.h"

#include "core/json/Fields.h"
#include "core/json/Json.h"
#include "core/json/JsonText.h"
#include "core/types/Limits.h"
#include "core/vault/CookieRules.h"
#include "core/vault/CookiesTxt.h"
#include "core/vault/DatabaseValues.h"

#include <QJsonDocument>
#include <QUrl>

#include <cctype>
#include <numeric>

namespace baton::vault {
namespace {

/// A new object, since one that has members removed keeps their memory.
QJsonObject without(const QJsonObject& object, std::initializer_list<const char*> known) {
    QJsonObject rest;
    for (auto member = object.begin(); member != object.end(); ++member) {
        const QString name = member.key();
        if (std::ranges::none_of(known, [&](const char* each) { return name == QLatin1String(each); }))
            rest.insert(name, member.value());
    }
    return rest;
}

using json::Text;

/// Far more than a browser keeps. In memory an item takes many times the room of its shortest text.
constexpr qsizetype mostItems = 2000000;

/// Calls `read` with each object of a list, and a function that gives the prefix of its fields' names.
template <class Read>
void forEach(Text list, const QString& name, Read read) {
    if (!list.isArray() && !list.isNull())
        throw Error::invalid(name, "must be a list");
    int index = 0;
    const auto place = [&] { return QString("%1[%2]").arg(name).arg(index); };
    list.forEachItem([&](Text item) {
        if (!item.isObject())
            throw Error::invalid(place(), "must be an object");
        read(item, [&] { return place() + '.'; });
        ++index;
    });
}

bool isListOfObjects(Text list) {
    bool is = list.isArray();
    if (is)
        list.forEachItem([&](Text item) { is = is && item.isObject(); });
    return is;
}

/// The last member of each of these names, and a null for those that the object lacks.
template <class... Names>
std::array<Text, sizeof...(Names)> pick(Text object, Names... names) {
    const std::array wanted{QLatin1String(names)...};
    std::array<Text, sizeof...(Names)> found;
    object.forEachMember([&](const QString& name, Text value) {
        if (const auto at = std::ranges::find(wanted, name); at != wanted.end())
            found.at(at - wanted.begin()) = value;
    });
    return found;
}

std::optional<double> readExpiry(const QJsonObject& cookie, const Fields& fields) {
    const QString name = fields.has("expires") ? "expires" : "expirationDate";
    if (fields.flag("session").value_or(false) || !fields.has(name))
        return std::nullopt;
    bool isNumber = cookie[name].isDouble();
    const double seconds = isNumber ? cookie[name].toDouble() : cookie[name].toString().toDouble(&isNumber);
    if (!isNumber || !qIsFinite(seconds))
        throw fields.invalid(name, "must be a time in seconds since 1970");
    return expiryOf(seconds);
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
        throw fields.invalid("domain", Message("must be at most %1 characters").arg(limits::url));
    movePortOutOfDomain(cookie);
    readPartition(object, fields, cookie);
    return cookie;
}

/// In order of name, and with only the last item of each.
Items asMap(Items items) {
    // clang rejects libstdc++ 12's stable_sort, so the positions break the ties.
    std::vector<size_t> order(items.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](size_t one, size_t other) {
        const int relation = items[one].first.compare(items[other].first);
        return relation == 0 ? one > other : relation < 0;
    });
    Items sorted;
    sorted.reserve(items.size());
    for (const size_t position : order)
        if (sorted.empty() || sorted.back().first != items[position].first)
            sorted.push_back(std::move(items[position]));
    return sorted;
}

/// Reads a state's JSON piece by piece. Only small parts are ever a tree, and IndexedDB stays text.
class Reader {
public:
    /// For what is not from outside.
    static Reader unlimited() {
        Reader reader;
        reader.valuesLeft_ = reader.itemsLeft_ = std::numeric_limits<qsizetype>::max();
        return reader;
    }

    StorageState readAnyShape(Text json) {
        if (json.isArray())
            return {.cookies = readCookies(json)};
        // Beside cookies or origins, "state" is just one more field to carry along.
        if (isState(json))
            return readState(json);
        const auto [wrapped] = pick(json, "state");
        const QByteArray text = wrapped.toString().toUtf8();
        const Text inner =
            QByteArrayView(text).trimmed().isEmpty() ? wrapped : Text::checked(text, "\"state\"");
        if (!isState(inner))
            throw Error(ErrorCode::Validation,
                        R"(This is no storage state: it has neither "cookies" nor "origins".)", {},
                        {{"field", "cookies"}});
        return readState(inner);
    }

    BodyWithState readBody(Text body) {
        const auto [state] = pick(body, "state");
        if (!state.isObject() && !state.isArray())
            return {treeWithout(body, {})};
        BodyWithState read{treeWithout(body, {"state"})};
        read.state = readAnyShape(state);
        return read;
    }

private:
    static bool isState(Text object) {
        bool found = false;
        object.forEachMember([&](const QString& name, Text /*value*/) {
            found = found || name == u"cookies" || name == u"origins";
        });
        return found;
    }

    StorageState readState(Text json) {
        const auto [cookies, origins, partitioned] = pick(json, "cookies", "origins", "partitionedOrigins");
        const QJsonObject object = treeWithout(json, {"cookies", "origins", "partitionedOrigins"});
        StorageState state{.cookies = readCookies(cookies),
                           .covered = object[u"covered"].toVariant().toStringList(),
                           .skipped = importSkipped(object[u"skipped"]),
                           .extra = without(object, {"covered", "skipped"})};
        forEach(origins, "origins", [&](Text origin, const auto& prefix) {
            state.origins.push_back(readOrigin(origin, prefix()));
        });
        forEach(partitioned, "partitionedOrigins", [&](Text origin, const auto& prefix) {
            OriginStorage& storage = state.origins.emplace_back(readOrigin(origin, prefix()));
            storage.topOrigin =
                Fields(storage.extra, prefix()).requiredText("topOrigin", limits::url).trimmed();
            storage.extra.remove("topOrigin");
        });
        return state;
    }

    std::vector<Cookie> readCookies(Text list) {
        std::vector<Cookie> cookies;
        forEach(list, "cookies", [&](Text cookie, const auto& prefix) {
            checkCookieCount(std::ssize(cookies) + 1);
            count(cookie);
            const QJsonObject object = cookie.toValue().toObject();
            cookies.push_back(readCookie(object, prefix()));
            // Only the extra fields stay a tree.
            valuesLeft_ += 1 + object.size() - cookies.back().extra.size();
        });
        return cookies;
    }

    OriginStorage readOrigin(Text json, const QString& prefix) {
        const auto [local, session, databases, files] =
            pick(json, "localStorage", "sessionStorage", "indexedDB", "opfs");
        // An "opfs" of another shape is some other tool's, and is kept like any unused field.
        const bool hasFiles = isListOfObjects(files);
        QStringList large{"localStorage", "sessionStorage", "indexedDB"};
        if (hasFiles)
            large << "opfs";
        const QJsonObject object = treeWithout(json, large);
        OriginStorage origin{.origin = Fields(object, prefix).requiredText("origin", limits::url).trimmed(),
                             .localStorage = readItems(local, prefix + "localStorage"),
                             .sessionStorage = readItems(session, prefix + "sessionStorage"),
                             .extra = without(object, {"origin"})};
        origin.indexedDb = readTexts(databases, prefix + "indexedDB");
        for (QByteArray& database : origin.indexedDb)
            database = withContainersAsLists(database);
        if (hasFiles)
            origin.opfs = readTexts(files, prefix + "opfs");
        return origin;
    }

    QByteArrayList readTexts(Text list, const QString& place) {
        QByteArrayList texts;
        forEach(list, place, [&](Text object, const auto& /*prefix*/) {
            countValues(1);
            texts.append(object.compact());
        });
        return texts;
    }

    Items readItems(Text storage, const QString& place) {
        const qsizetype size = storage.size();
        itemsLeft_ -= size;
        if (itemsLeft_ < 0)
            throw Error(ErrorCode::TooLarge,
                        Message("A state can have at most %1 storage items.").arg(mostItems));
        Items items;
        items.reserve(size);
        if (storage.isObject()) {
            storage.forEachMember([&](const QString& name, Text value) {
                if (!value.isString() && !value.isNull())
                    throw Error::invalid(place + '.' + name, "must be a string");
                items.emplace_back(name, value.toString());
            });
            return asMap(std::move(items));
        }
        forEach(storage, place, [&](Text item, const auto& prefix) {
            const auto [name, value] = pick(item, "name", "value");
            if (!name.isString())
                throw Error::invalid(prefix() + "name", name.isNull() ? "is required" : "must be a string");
            if (!value.isString() && !value.isNull())
                throw Error::invalid(prefix() + "value", "must be a string");
            items.emplace_back(name.toString(), value.toString());
        });
        return items;
    }

    QJsonObject treeWithout(Text object, const QStringList& large) {
        countValues(1);
        // Put together as text, since inserting into a large QJsonObject is slow.
        QByteArray rest = "{";
        object.forEachMember([&](const QString& name, Text value) {
            if (large.contains(name))
                return;
            count(value);
            json::appendString(rest += rest.size() > 1 ? "," : "", name);
            rest.append(':').append(value.bytes());
        });
        return json::parseUncounted(rest += '}', Message("The state")).toObject();
    }

    void count(Text value) { countValues(json::countValues(value.bytes())); }

    void countValues(qsizetype values) {
        valuesLeft_ -= values;
        if (valuesLeft_ < 0)
            throw Error(
                ErrorCode::TooLarge,
                Message("A state can have at most %1 JSON values beside its cookies, storage items and "
                        "databases.")
                    .arg(limits::jsonValues));
    }

    qsizetype valuesLeft_ = limits::jsonValues;
    qsizetype itemsLeft_ = mostItems;
};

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
        return Reader().readAnyShape(Text::checked(content, Message("The state")));
    return {.cookies = readCookiesTxt(QString::fromUtf8(plain))};
}

StorageState importStored(const QByteArray& text) {
    return Reader::unlimited().readAnyShape(Text::checked(text, Message("The state")));
}

BodyWithState importBody(const QByteArray& text) {
    // A tree would sort the properties of a database's objects.
    if (text.size() <= limits::httpBody && !text.contains(R"("indexedDB")"))
        return {json::parseObject(text, "The body")};
    const Text body =
        Text::checked(QByteArrayView(text).sliced(text.startsWith("\xEF\xBB\xBF") ? 3 : 0), "The body");
    if (!body.isObject())
        throw Error(ErrorCode::Validation, Message("%1 must be a JSON object.").arg("The body"));
    return Reader().readBody(body);
}

std::vector<Skipped> importSkipped(const QJsonValue& list) {
    std::vector<Skipped> all;
    for (const QJsonValue skipped : list.toArray())
        all.push_back({skipped[u"what"].toString(), skipped[u"why"].toString()});
    return all;
}

StorageState importState(const QJsonValue& json) {
    const QByteArray text = (json.isArray() ? QJsonDocument(json.toArray()) : QJsonDocument(json.toObject()))
                                .toJson(QJsonDocument::Compact);
    return Reader().readAnyShape(Text::checked(text, Message("The state")));
}

} // namespace baton::vault
