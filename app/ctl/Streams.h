#pragma once

#include <QJsonDocument>
#include <QJsonObject>

#include <cstdio>

namespace baton::ctl {

inline void print(const QString& line, std::FILE* stream = stdout) {
    std::fprintf(stream, "%s\n", qUtf8Printable(line));
    std::fflush(stream);
}

inline void printJson(const QJsonObject& object) {
    print(QJsonDocument(object).toJson().trimmed());
}

} // namespace baton::ctl
