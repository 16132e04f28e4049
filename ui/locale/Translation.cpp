#include "ui/locale/Translation.h"

#include "core/types/EnumNames.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>

namespace baton::ui {

Translation::Translation(Language choice) {
    const QString code = nameOf(useLanguage(choice));
    // The system's regional variant of the language, such as Austrian German, is kept.
    const bool agrees =
        choice == Language::System || QLocale::system().language() == QLocale(code).language();
    QLocale::setDefault(agrees ? QLocale::system() : QLocale(code));
    if (own_.load(":/translations/console_" + code))
        QCoreApplication::installTranslator(&own_);
    if (qt_.load("qtbase_" + code, QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        QCoreApplication::installTranslator(&qt_);
}

} // namespace baton::ui
