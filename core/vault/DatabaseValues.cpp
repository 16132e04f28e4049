#include "core/vault/DatabaseValues.h"

#include "core/json/JsonText.h"

#include <QHash>
#include <QMap>

#include <optional>

namespace baton::vault {
namespace {

using json::Text;
using Members = QMap<QString, Text>;
/// Nothing for a value that is not understood.
using Converted = std::optional<QByteArray>;

Members membersOf(Text object) {
    Members members;
    object.forEachMember([&](const QString& name, Text value) { members.insert(name, value); });
    return members;
}

QByteArray bytesOf(Text value) {
    return value.bytes().toByteArray();
}

/// An array, an object, a map or a set.
bool isContainerTag(const QString& tag) {
    return tag.size() == 1 && QStringView(u"aoms").contains(tag);
}

/// An object with each member's value replaced. Any other value stays.
QByteArray mapMembers(Text object, const std::function<QByteArray(const QString&, Text)>& replace) {
    if (!object.isObject())
        return bytesOf(object);
    QByteArray out = "{";
    object.forEachMember([&](const QString& name, Text value) {
        json::appendString(out += out.size() > 1 ? "," : "", name);
        out += ':' + replace(name, value);
    });
    return out += '}';
}

/// An object with each item of one of its lists replaced.
QByteArray mapItems(Text object, QStringView list, const std::function<QByteArray(Text)>& replace) {
    return mapMembers(object, [&](const QString& name, Text value) {
        if (name != list || !value.isArray())
            return bytesOf(value);
        QByteArray out = "[";
        value.forEachItem([&](Text item) { out.append(out.size() > 1 ? "," : "").append(replace(item)); });
        return out += ']';
    });
}

/// Converts one key or value. A reference names a container by its id before, and by its position after.
class ToLists {
public:
    static Converted convert(Text value) {
        ToLists converter;
        if (value.isArray() || !converter.append(value))
            return std::nullopt;
        return converter.out_;
    }

private:
    bool append(Text value) {
        const Members members = membersOf(value);
        for (auto member = members.begin(); member != members.end(); ++member)
            if (isContainerTag(member.key()) && members.size() == 1 + members.count("id"))
                return appendContainer(member.key(), *member, members["id"]);
        if (members.contains("ref")) {
            const int position = positions_.value(bytesOf(members["ref"]));
            out_ += R"({"ref":)" + QByteArray::number(position) + '}';
            return position > 0;
        }
        if (members.contains("ck"))
            appendKey(members["ck"]);
        else
            out_ += value.bytes();
        return !value.isArray();
    }

    /// A CryptoKey's algorithm is a value of its own.
    void appendKey(Text key) {
        const auto replace = [](const QString& name, Text value) {
            return name == u"algorithm" ? convert(value).value_or(bytesOf(value)) : bytesOf(value);
        };
        out_ += R"({"ck":)" + mapMembers(key, replace) + '}';
    }

    bool appendContainer(const QString& tag, Text items, Text id) {
        positions_.insert(bytesOf(id), ++containers_);
        json::appendString(out_ += '[', tag);
        bool isKnown = items.isArray();
        const auto appendPart = [&](Text part) {
            out_ += ',';
            isKnown = isKnown && append(part);
        };
        items.forEachItem([&](Text item) {
            if (tag == u"o") {
                const Members property = membersOf(item);
                isKnown = isKnown && property["k"].isString();
                appendPart(property["k"]);
                appendPart(property.value("v", Text::checked(R"({"v":"undefined"})", {})));
            } else if (tag == u"m") {
                const Text pair = membersOf(item).value("a");
                isKnown = isKnown && pair.isArray() && pair.size() == 2;
                pair.forEachItem(appendPart);
            } else {
                appendPart(item);
            }
        });
        out_ += ']';
        return isKnown;
    }

    QByteArray out_;
    QHash<QByteArray, int> positions_;
    int containers_ = 0;
};

/// The other way. A container's id is its position, so references stay as they are.
class ToObjects {
public:
    static Converted convert(Text value) {
        ToObjects converter;
        return converter.append(value) ? Converted(converter.out_) : std::nullopt;
    }

private:
    bool append(Text value) {
        if (!value.isArray()) {
            out_ += value.bytes();
            return true;
        }
        const int id = ++containers_;
        QString tag;
        qsizetype parts = -1;
        bool isKnown = true;
        value.forEachItem([&](Text part) {
            if (parts < 0) {
                tag = part.toString();
                json::appendString(out_ += '{', tag);
                out_ += ":[";
            } else {
                isKnown = isKnown && appendPart(tag, parts, part);
            }
            ++parts;
        });
        out_ += R"(],"id":)" + QByteArray::number(id) + '}';
        return isKnown && isContainerTag(tag) && (!hasPairs(tag) || parts % 2 == 0);
    }

    bool appendPart(const QString& tag, qsizetype index, Text part) {
        const bool isObject = tag == u"o";
        if (hasPairs(tag) && index % 2 == 1) {
            out_ += isObject ? R"(,"v":)" : ",";
            const bool isKnown = append(part);
            out_ += isObject ? "}" : "]}";
            return isKnown;
        }
        out_ += index > 0 ? "," : "";
        if (hasPairs(tag))
            out_ += isObject ? R"({"k":)" : R"({"a":[)";
        return append(part);
    }

    static bool hasPairs(const QString& tag) { return tag == u"o" || tag == u"m"; }

    QByteArray out_;
    int containers_ = 0;
};

QByteArray withValues(const QByteArray& database, Converted (*convert)(Text)) {
    const auto inRecord = [convert](const QString& name, Text value) {
        const bool isEncoded = name == u"keyEncoded" || name == u"valueEncoded";
        return isEncoded ? convert(value).value_or(bytesOf(value)) : bytesOf(value);
    };
    return mapItems(Text::checked(database, "The database"), u"stores", [&](Text store) {
        return mapItems(store, u"records", [&](Text record) { return mapMembers(record, inRecord); });
    });
}

} // namespace

QByteArray withContainersAsLists(const QByteArray& database) {
    return database.contains(R"(Encoded":{)") ? withValues(database, ToLists::convert) : database;
}

QByteArray withContainersAsObjects(const QByteArray& database) {
    return database.contains(R"(Encoded":[)") ? withValues(database, ToObjects::convert) : database;
}

} // namespace baton::vault
