#pragma once

#include <QStringList>

#include <array>

/// The core writes English, which the API, the logs and the database keep. What a person reads of it is
/// translated at the last moment, a sentence at a time, by translations/broker_*.ts. So write each sentence
/// as one literal, with `%1` for what varies: tools/translations.js finds it by its full stop.
namespace baton {

enum class Language { System, English, German };
constexpr auto namesOf(Language /*tag*/) {
    return std::array{"system", "en", "de"};
}

/// The first of some tags, such as `de-AT`, that Baton speaks; or else English.
Language firstSpoken(const QStringList& tags);

/// Sets the language of this process, which starts as English. Gives what `System` stands for.
Language useLanguage(Language choice);

/// Sentences that the catalogue does not know stay as they are.
QString translated(const QString& english, Language language);
QString translated(const QString& english);

/// Marks text with no full stop for the catalogue.
constexpr const char* phrase(const char* english) {
    return english;
}

} // namespace baton
