#include "core/api/links/HtmlPages.h"

#include "core/platform/Files.h"
#include "core/types/EnumNames.h"

#include <QRegularExpression>

namespace baton::api {

Language languageOf(const http::Request& request) {
    return firstSpoken(QString(request.headers["accept-language"]).split(','));
}

http::Response htmlPage(const QString& name, Language language, QHash<QString, QString> values, int status) {
    static const QRegularExpression bracket(R"(\[\[|\]\])");
    QStringList parts =
        QString(readFile(":/pages/head.html") + readFile(":/pages/" + name + ".html")).split(bracket);
    for (qsizetype i = 1; i < parts.size(); i += 2)
        parts[i] = translationOf(parts[i], language);
    values.insert("language", nameOf(language));
    return http::Response::html(http::fillPage(parts.join(QString()), values), status);
}

} // namespace baton::api
