#include "core/mcp/Catalogue.h"

#include "core/json/Json.h"
#include "core/platform/Files.h"

namespace baton::mcp {
namespace {

QJsonObject parsed(const QByteArray& text) {
    return json::parseObject(text, "The list of tools");
}

QJsonObject withArgument(QJsonObject schema, const QString& name, const QJsonValue& argument) {
    QJsonObject properties = schema.value(u"properties").toObject();
    properties.insert(name, argument);
    schema.insert("properties", properties);
    return schema;
}

} // namespace

Catalogue::Catalogue(Naming naming) {
    QByteArray text = readFile(":/mcp/tools.json");
    const QJsonArray described = parsed(text).value(u"tools").toArray();
    for (const QJsonValue tool : described) {
        const QString name = tool[u"name"].toString();
        const QString alias = tool[u"alias"].toString(name);
        shortNames_.insert(name, name);
        shortNames_.insert(alias, name);
        listedNames_.insert(name, naming == Naming::W3Pilot ? alias : name);
        text.replace("{{" + name.toUtf8() + "}}", listedName(name).toUtf8());
    }

    const QJsonObject catalogue = parsed(text);
    instructions_ = catalogue[u"instructions"].toString();
    for (const auto& each : catalogue[u"tools"].toArray()) {
        QJsonObject tool = each.toObject();
        tool.remove(u"alias");
        tool.insert("name", listedName(tool.value(u"name").toString()));
        tool.insert("inputSchema",
                    withArgument(tool.value(u"inputSchema").toObject(), "browser", catalogue[u"browser"]));
        tools_.append(tool);
    }
}

} // namespace baton::mcp
