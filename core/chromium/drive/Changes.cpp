#include "core/chromium/drive/Changes.h"

#include "core/json/Json.h"

#include <QHash>

#include <vector>

namespace baton::drive {
namespace {

QString description(const QJsonValue& control) {
    return QString("%1 '%2'").arg(control[u"role"].toString(control[u"tag"].toString().toLower()),
                                  control[u"name"].toString());
}

QString identity(const QJsonValue& control) {
    return control[u"key"].toString();
}

/// A page that redraws a control creates a new element. Matching by appearance keeps that from counting as a
/// change.
QString appearance(const QJsonValue& control) {
    return control[u"frame"].toString() + ' ' + description(control);
}

} // namespace

QJsonObject changesBetween(const QJsonArray& before, const QJsonArray& after) {
    std::vector<QJsonValue> earlier(after.size());
    std::vector<bool> stays(before.size());
    for (const auto keyOf : {identity, appearance}) {
        QHash<QString, QList<qsizetype>> unmatched;
        for (qsizetype i = 0; i < before.size(); ++i)
            if (!stays[i])
                unmatched[keyOf(before[i])] << i;
        for (qsizetype i = 0; i < after.size(); ++i) {
            if (auto& alike = unmatched[keyOf(after[i])]; earlier[i].isNull() && !alike.isEmpty()) {
                stays[alike.first()] = true;
                earlier[i] = before[alike.takeFirst()];
            }
        }
    }

    QJsonArray added;
    QJsonArray changed;
    for (qsizetype i = 0; i < after.size(); ++i) {
        const QJsonValue now = after[i];
        const QJsonValue& was = earlier[i];
        if (was.isNull())
            added.append(json::object("ref", now[u"ref"], "desc", description(now)));
        else if (was[u"state"] != now[u"state"])
            changed.append(json::object("ref", now[u"ref"], "change",
                                        QString("now-" + now[u"state"].toString()), "was", was[u"state"]));
        else if (was[u"name"] != now[u"name"])
            changed.append(json::object("ref", now[u"ref"], "change", "renamed", "was", was[u"name"]));
    }
    QJsonArray removed;
    for (qsizetype i = 0; i < before.size(); ++i)
        if (!stays[i])
            removed.append(json::object("desc", description(before[i])));
    return json::object("added", added, "removed", removed, "changed", changed);
}

} // namespace baton::drive
