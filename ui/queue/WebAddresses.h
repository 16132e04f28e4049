#pragma once

#include <QList>
#include <QString>

namespace baton::ui {

struct TextPart {
    QString text;
    bool isAddress = false;
};

/// Cuts a line around its http and https addresses. Each is given in ASCII, as the browser will get it, so
/// that a look-alike host shows as what it is. One with userinfo, which can pose as a host, stays ordinary
/// text.
QList<TextPart> splitAtAddresses(const QString& line);

} // namespace baton::ui
