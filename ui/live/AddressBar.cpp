#include "ui/live/AddressBar.h"

#include "core/net/Urls.h"
#include "core/types/Limits.h"
#include "ui/theme/Colours.h"

#include <QFocusEvent>
#include <QRegularExpression>
#include <QStyleOptionFrame>
#include <QStylePainter>

namespace baton::ui {

AddressParts AddressParts::of(const QString& url) {
    static const QRegularExpression web(R"(^([a-z-]+://)(?:[^/?#]*@)?([^/?#]*)(.*)$)");
    const auto match = web.match(url);
    if (!match.hasMatch())
        return {.rest = url};
    const bool insecure =
        match.captured(1) == u"http://" && !isLoopback(QUrl("//" + match.captured(2)).host());
    return {match.captured(1), match.captured(2), match.captured(3), insecure};
}

AddressBar::AddressBar() {
    setObjectName("address");
    setAccessibleName(tr("Address"));
    setMaxLength(limits::url);
    connect(this, &QLineEdit::returnPressed, this, [this] {
        if (!isReadOnly())
            emit entered(text());
    });
}

void AddressBar::setAddress(const QString& url) {
    parts_ = AddressParts::of(url.left(limits::url));
    if (!hasFocus() || !isModified())
        showAddress();
}

void AddressBar::paintEvent(QPaintEvent* event) {
    if (hasFocus())
        return QLineEdit::paintEvent(event);

    QStylePainter painter(this);
    QStyleOptionFrame frame;
    initStyleOption(&frame);
    painter.drawPrimitive(QStyle::PE_PanelLineEdit, frame);
    QRect room = style()->subElementRect(QStyle::SE_LineEditContents, &frame, this).adjusted(2, 0, -2, 0);
    QFont strong = font();
    strong.setWeight(QFont::DemiBold);
    const auto draw = [&](const QString& text, const QFont& face, Colour ink, Qt::TextElideMode elision) {
        painter.setFont(face);
        painter.setPen(colour(ink));
        const QString shown = painter.fontMetrics().elidedText(text, elision, room.width());
        painter.drawText(room, Qt::AlignVCenter | Qt::AlignLeft | Qt::AlignAbsolute, shown);
        room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(shown));
    };
    if (parts_.insecure)
        draw(tr("Not secure") + "  ", strong, Colour::Danger, Qt::ElideRight);
    if (fontMetrics().horizontalAdvance(parts_.scheme) +
            QFontMetrics(strong).horizontalAdvance(parts_.host) <=
        room.width())
        draw(parts_.scheme, font(), Colour::Quiet, Qt::ElideRight);
    // The end of a host says whose it is, so a long one loses its start.
    draw(parts_.host, strong, Colour::Text, Qt::ElideLeft);
    draw(parts_.rest, font(), Colour::Quiet, Qt::ElideRight);
}

void AddressBar::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason)
        showAddress();
}

void AddressBar::showAddress() {
    if (const QString address = parts_.scheme + parts_.host + parts_.rest; address != text()) {
        setText(address);
        setCursorPosition(0);
    }
    update();
}

} // namespace baton::ui
