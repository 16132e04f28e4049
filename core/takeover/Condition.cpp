#include "core/takeover/Condition.h"

#include "core/types/Limits.h"

namespace baton {
namespace {

const char* valueFieldOf(By by) {
    constexpr std::array names{"selector", "text", "role", "text", "testId", "ref"};
    return names.at(static_cast<std::size_t>(by));
}

} // namespace

Locator Locator::read(const Fields& target) {
    const auto by = target.choice<By>("by");
    if (!by)
        throw target.invalid("by", "is required");
    Locator locator{*by, target.requiredText(valueFieldOf(*by), limits::reason),
                    target.text("name", limits::reason), target.flag("exact").value_or(false)};
    if (*by == By::Ref && target.has("at"))
        throw target.invalid("at", "does not go with a ref, which is one element");
    if (target.isText("at"))
        locator.at = *target.oneOf("at", {"first", "last"}) == 0 ? 0 : -1;
    else
        locator.at = target.integer("at", 0, 1000000);
    return locator;
}

std::vector<Locator> Locator::readList(const Fields& parent, const QString& field) {
    constexpr qsizetype most = 100;
    const QJsonArray items = parent.raw(field).toArray();
    if ((parent.has(field) && !parent.raw(field).isArray()) || items.size() > most)
        throw parent.invalid(field, Message("must be a list of at most %1 targets").arg(most));
    std::vector<Locator> all;
    for (const QJsonValue item : items) {
        const QString place = QString("%1[%2]").arg(field).arg(all.size());
        all.push_back(read(Fields({{place, item}}).object(place)));
    }
    return all;
}

QJsonArray toJson(const std::vector<Locator>& targets) {
    QJsonArray list;
    for (const Locator& target : targets)
        list.append(target.toJson());
    return list;
}

QJsonObject Locator::toJson() const {
    QJsonObject object{{"by", nameOf(by)}, {valueFieldOf(by), value}, {"name", name}, {"exact", exact}};
    if (at)
        object.insert("at", *at < 0 ? QJsonValue("last") : *at);
    return object;
}

std::optional<Condition> Condition::read(const Fields& parent, const QString& field) {
    if (!parent.has(field))
        return std::nullopt;
    const Fields condition = parent.object(field);
    if (condition.has("url") == condition.has("target"))
        throw parent.invalid(field, R"(must have either "url" or "target")");
    if (condition.has("url"))
        return Condition{condition.requiredText("url", limits::url)};
    return Condition{{},
                     Locator::read(condition.object("target")),
                     condition.choice<Until>("until").value_or(Until::Visible)};
}

QJsonObject Condition::toJson() const {
    if (target)
        return {{"target", target->toJson()}, {"until", nameOf(until)}};
    return {{"url", urlPattern}};
}

Message Condition::describe() const {
    if (!target)
        return Message("at %1").arg(urlPattern);
    const std::array forms{Message("when %1 shows"), Message("when %1 is hidden"),
                           Message("when %1 is in the page"), Message("when %1 is gone")};
    const QString element = target->name.isEmpty() ? "“" + target->value + "”"
                                                   : QString("“%1” (%2)").arg(target->name, target->value);
    return forms.at(static_cast<std::size_t>(until))
        .arg(target->by == By::Ref ? Message("the element that the agent chose")
                                   : Message::verbatim(element));
}

} // namespace baton
