#pragma once

#include <QString>

namespace baton {

struct ListenAddress {
    QString host;
    quint16 port = 0;

    /// Reads `HOST:PORT`. An error names `field`.
    static ListenAddress parse(const QString& text, const QString& field);
    QString toString() const;
};

} // namespace baton
