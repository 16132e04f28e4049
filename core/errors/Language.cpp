#include "core/errors/Language.h"

#include "core/types/EnumNames.h"
#include "core/platform/Files.h"
#include "core/types/ReplaceEach.h"

#include <QLocale>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <atomic>
#include <map>
#include <mutex>

namespace baton {
namespace {

// Longer than any that Baton writes, and short enough to match quickly.
constexpr qsizetype longestSentence = 1000;

std::atomic spoken = Language::English;

class Catalogue {
public:
    explicit Catalogue(Language language) {
        QXmlStreamReader file(readFile(QString(":/translations/broker_%1.ts").arg(nameOf(language))));
        for (QString source; !file.atEnd(); file.readNext()) {
            if (file.isStartElement() && file.name() == u"source")
                source = file.readElementText();
            else if (file.isStartElement() && file.name() == u"translation")
                add(source, file.readElementText());
        }
    }

    QString translate(const QString& sentence) const {
        if (exact_.contains(sentence) || sentence.size() > longestSentence)
            return exact_.value(sentence, sentence);
        for (const auto& [length, form] : forms_)
            if (const auto match = form.first.match(sentence); match.hasMatch())
                return fill(form.second, match);
        // What it is about, such as a file, may come first.
        const qsizetype colon = sentence.indexOf(u": ");
        return colon < 0 ? sentence : sentence.left(colon + 2) + translate(sentence.mid(colon + 2));
    }

private:
    void add(const QString& source, const QString& translation) {
        static const QRegularExpression place(R"(\\%(\d))");
        if (!source.contains('%')) {
            exact_.insert(source, translation);
            return;
        }
        const QString pattern = QRegularExpression::escape(source).replace(place, R"((?<p\1>.*?))");
        forms_.emplace(
            source.size(),
            std::pair(QRegularExpression(QRegularExpression::anchoredPattern(pattern)), translation));
    }

    QString fill(const QString& form, const QRegularExpressionMatch& match) const {
        static const QRegularExpression place(R"(%(\d))");
        return replaceEach(form, place, [&](const QRegularExpressionMatch& found) {
            // One word is a name that somebody gave. Several may be a phrase of Baton's.
            const QString value = match.captured('p' + found.captured(1));
            return value.contains(' ') ? exact_.value(value, value) : value;
        });
    }

    QHash<QString, QString> exact_;
    /// Those with places, the longest first, since it is the most particular.
    std::multimap<qsizetype, std::pair<QRegularExpression, QString>, std::greater<>> forms_;
};

const Catalogue& catalogueOf(Language language) {
    static std::mutex mutex;
    static std::map<Language, Catalogue> loaded;
    const std::scoped_lock lock(mutex);
    return loaded.try_emplace(language, language).first->second;
}

} // namespace

Language firstSpoken(const QStringList& tags) {
    static const QRegularExpression detail("[-;]");
    for (const QString& tag : tags)
        if (const auto found =
                enumNamed<Language>(tag.section(detail, 0, 0).trimmed().toLower().toStdString());
            found && found != Language::System)
            return *found;
    return Language::English;
}

Language useLanguage(Language choice) {
    return spoken = choice == Language::System ? firstSpoken(QLocale::system().uiLanguages()) : choice;
}

QString translated(const QString& english, Language language) {
    static const QRegularExpression sentence(R"(\S.*?([.?…](?=\s)|$))", QRegularExpression::MultilineOption);
    if (language == Language::English)
        return english;
    return replaceEach(english, sentence,
                       [&catalogue = catalogueOf(language)](const QRegularExpressionMatch& match) {
                           return catalogue.translate(match.captured());
                       });
}

QString translated(const QString& english) {
    return translated(english, spoken);
}

} // namespace baton
