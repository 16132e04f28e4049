#pragma once

#include "core/json/Fields.h"

#include <QJsonArray>

#include <vector>

namespace baton {

enum class By { Css, Text, Role, Placeholder, TestId, Ref };
constexpr auto namesOf(By /*tag*/) {
    return std::array{"css", "text", "role", "placeholder", "testid", "ref"};
}

/// Names elements of a page. resources/scripts/locators.js finds them.
struct Locator {
    By by = By::Css;
    /// The selector, text, role, test id or ref.
    QString value;
    /// With a role: the accessible name.
    QString name;
    bool exact = false;
    /// Which of the matches in a frame; -1 is the last. Without it, any.
    std::optional<int> at;

    static Locator read(const Fields& target);
    /// Empty if the field is absent.
    static std::vector<Locator> readList(const Fields& parent, const QString& field);
    QJsonObject toJson() const;

    bool operator==(const Locator&) const = default;
};

QJsonArray toJson(const std::vector<Locator>& targets);

enum class Until { Visible, Hidden, Attached, Detached };
constexpr auto namesOf(Until /*tag*/) {
    return std::array{"visible", "hidden", "attached", "detached"};
}

/// Something that a page may come to: an address, or the state of an element.
struct Condition {
    QString urlPattern;
    std::optional<Locator> target;
    Until until = Until::Visible;

    /// Reads `{url}` or `{target, until}` from a field. Nothing if the field is absent.
    static std::optional<Condition> read(const Fields& parent, const QString& field);
    QJsonObject toJson() const;
    /// Ends the sentence "Control returns by itself ...".
    Message describe() const;
};

} // namespace baton
