#pragma once

#include "core/errors/Error.h"
#include "core/platform/Log.h"

#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>

#include <cstdio>

namespace baton::ctl {

inline void print(const QString& line, std::FILE* stream = stdout) {
    std::fprintf(stream, "%s\n", qUtf8Printable(line));
    std::fflush(stream);
}

/// One line of a table. A cell with no width takes the room that it needs.
inline void printRow(const QStringList& cells, const QList<int>& widths) {
    QStringList padded;
    for (qsizetype i = 0; i < cells.size(); ++i)
        padded << log::oneLine(cells[i]).leftJustified(widths.value(i));
    print(padded.join("  ").trimmed());
}

/// Not by /dev/stdin, which cannot be opened if it is a socket, as under Node.
inline QByteArray readInput() {
    QFile input;
    input.open(stdin, QIODevice::ReadOnly);
    return input.readAll();
}

inline void printBytes(const QByteArray& bytes) {
    if (std::cmp_not_equal(std::fwrite(bytes.constData(), 1, bytes.size(), stdout), bytes.size()) ||
        std::fflush(stdout) != 0)
        throw Error(ErrorCode::Unavailable, "The export could not be written whole.");
}

inline void printJson(const QJsonObject& object) {
    print(QJsonDocument(object).toJson().trimmed());
}

} // namespace baton::ctl
