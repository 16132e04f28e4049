#include "core/broker/TypedValues.h"

#include "core/errors/Error.h"
#include "core/json/Json.h"
#include "core/net/UrlMasking.h"

#include <QJsonArray>

namespace baton::broker {
namespace {

constexpr qsizetype mostEntries = 1000;
constexpr qsizetype mostCharacters = 200000;
// Shorter text is in too many labels, addresses and other values by chance.
constexpr qsizetype shortestInLabel = 3;
constexpr qsizetype shortestInAddress = 8;
constexpr qsizetype shortestPassword = 4;
constexpr qsizetype longPart = 12;
constexpr qsizetype longestSearched = 200;

/// So that a page's own spacing, case and punctuation hide nothing.
QString fold(QString text) {
    return text.removeIf([](QChar each) { return !each.isLetterOrNumber(); }).toCaseFolded();
}

QString joined(const QJsonValue& texts) {
    return texts.toVariant().toStringList().join(' ');
}

} // namespace

Step TypedValues::add(Step reported, bool isOffered) {
    QJsonObject& details = reported.details;
    const bool isNamed = details.take(u"named").toBool();
    Entry entry{.step = {reported.number, reported.at}, .isOffered = isOffered};
    for (const QString name : {"value", "values"})
        if (details.contains(name))
            entry.value.insert(name, details.take(name));
    std::optional<bool> wasKept;
    if (!entries_.empty() && entries_.back().step.number == reported.number) {
        // A step that could not be stored has left its number to another field's.
        if (entries_.back().step.details.value(u"id") == details.value(u"id"))
            wasKept = entries_.back().isKept;
        entries_.pop_back();
    }
    const bool hasValue = !entry.value.isEmpty();
    if (hasValue) {
        entry.text = joined(entry.value.value(entry.value.contains(u"values") ? u"values" : u"value"));
        entry.folded = fold(entry.text);
        entry.isSecret = details.value(u"secret").toBool();
        entry.isKept = wasKept.value_or(isNamed);
        if (entry.isSecret || holdsPassword(entry)) {
            details.insert("secret", true);
            entry.isKept = entry.isOffered = false;
        }
        entries_.push_back(entry);
        trim();
    }
    removeFromDescription(details);
    details.insert("url", masked(details.value(u"url").toString()));
    if (!hasValue)
        return reported;
    entries_.back().step = reported;
    return entries_.back().stepToKeep();
}

bool TypedValues::isOffered(int step) const {
    return std::ranges::any_of(
        entries_, [step](const Entry& each) { return each.step.number == step && each.isOffered; });
}

Step TypedValues::keep(int step, bool keep) {
    if (!isOffered(step))
        throw Error(ErrorCode::Conflict, "That step has no value that you could keep.",
                    "A password is never kept, nor what was typed before you took the request.");
    Entry& entry = *std::ranges::find(entries_, step, [](const Entry& each) { return each.step.number; });
    entry.isKept = keep;
    return entry.stepToKeep();
}

void TypedValues::stopOffering() {
    for (Entry& entry : entries_)
        entry.isOffered = false;
}

void TypedValues::forgetSteps() {
    stopOffering();
    for (Entry& entry : entries_)
        entry.step = {};
}

std::vector<Step> TypedValues::hideField(const QString& fieldId) {
    return hide([&](const Entry& entry) { return entry.step.details[u"id"] == fieldId; });
}

std::vector<Step> TypedValues::hideCopiesOfPasswords() {
    return hide([this](const Entry& entry) { return holdsPassword(entry); });
}

QString TypedValues::masked(const QString& url) const {
    return withMaskedSegments(
        url, [this](const QString& segment) { return isShownIn(segment, shortestInAddress); });
}

Step TypedValues::Entry::stepToKeep() const {
    Step whole = step;
    if (isKept)
        for (auto each = value.begin(); each != value.end(); ++each)
            whole.details.insert(each.key(), each.value());
    return whole;
}

bool TypedValues::holdsPassword(const Entry& entry) const {
    return std::ranges::any_of(entries_, [&](const Entry& other) {
        return other.isSecret && other.text.size() >= shortestPassword && entry.text.contains(other.text);
    });
}

std::vector<Step> TypedValues::hide(const std::function<bool(const Entry&)>& isToHide) {
    std::vector<Step> changed;
    for (Entry& entry : entries_)
        if (entry.step.number > 0 && !entry.step.details.contains(u"secret") && isToHide(entry)) {
            entry.isKept = entry.isOffered = false;
            entry.step.details.insert("secret", true);
            changed.push_back(entry.step);
        }
    return changed;
}

bool TypedValues::isShownIn(const QString& text, qsizetype shortest) const {
    const QString shown = fold(text);
    const qsizetype searched = std::min(shown.size(), longestSearched);
    return std::ranges::any_of(entries_, [&](const Entry& entry) {
        if (entry.folded.size() >= shortest && shown.contains(entry.folded))
            return true;
        // In steps of half its length, which finds any part that is half as long again.
        for (qsizetype at = 0; at + longPart <= searched; at += longPart / 2)
            if (entry.folded.contains(QStringView(shown).sliced(at, longPart)))
                return true;
        return false;
    });
}

/// A suggestion, a summary or an editor's own lines show what was typed. `tag` and `place` name the element
/// with no text of the page.
void TypedValues::removeFromDescription(QJsonObject& details) const {
    const QJsonValue tag = details.take(u"tag");
    const QJsonValue place = details.take(u"place");
    if (!details.contains(u"selectors"))
        return;
    const auto isTelling = [this](const QString& text) {
        return isShownIn(text, shortestInLabel) || std::ranges::any_of(text.split(' '), looksLikeToken);
    };
    const QJsonObject target = details.value(u"target").toObject();
    const bool isNameTelling =
        isTelling(details.value(u"label").toString()) || isTelling(target[u"name"].toString());
    QJsonArray selectors;
    for (const QJsonValue each : details.value(u"selectors").toArray())
        if (const QString text = joined(each);
            !(text.startsWith("aria/") ? isNameTelling : isShownIn(text, shortestInLabel)))
            selectors.append(each);
    if (selectors.isEmpty())
        selectors.append(place);
    details.insert("selectors", selectors);
    if (isNameTelling)
        details.insert("label", tag);
    if (isNameTelling || target[u"by"] == "css")
        details.insert("target", json::object("by", "css", "selector", selectors.first().toArray().last(),
                                              "exact", false));
}

void TypedValues::trim() {
    qsizetype characters = 0;
    for (const Entry& entry : entries_)
        characters += entry.text.size();
    for (; entries_.size() > 1 && (std::ssize(entries_) > mostEntries || characters > mostCharacters);
         entries_.pop_front())
        characters -= entries_.front().text.size();
}

} // namespace baton::broker
