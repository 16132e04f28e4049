#include "ui/theme/Icons.h"

#include "core/platform/Files.h"
#include "ui/theme/Colours.h"

#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

namespace baton::ui {
namespace {

class LineIconEngine : public QIconEngine {
public:
    explicit LineIconEngine(QByteArray svg) : svg_(std::move(svg)) {}

    QIconEngine* clone() const override { return new LineIconEngine(svg_); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor ink = colour(mode == QIcon::Disabled ? Colour::Line : Colour::Text);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", ink.name().toLatin1())).render(painter, area);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    QByteArray svg_;
};

} // namespace

QIcon lineIcon(const QString& name) {
    return QIcon(new LineIconEngine(readFile(":/icons/" + name + ".svg")));
}

QIcon appIcon(int count) {
    constexpr int side = 128;
    QPixmap picture(side, side);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    QSvgRenderer(QString(":/icons/baton.svg")).render(&painter);
    if (count > 0) {
        const QRect badge(36, 36, side - 36, side - 36);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour(Colour::Danger));
        painter.drawEllipse(badge);
        QFont font = painter.font();
        font.setBold(true);
        font.setPixelSize(count > 99 ? 42 : count > 9 ? 58 : 72);
        painter.setFont(font);
        painter.setPen(colour(Colour::Surface));
        painter.drawText(badge, Qt::AlignCenter, count > 99 ? "99+" : QString::number(count));
    }
    return {picture};
}

} // namespace baton::ui
