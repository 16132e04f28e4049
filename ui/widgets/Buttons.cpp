#include "ui/widgets/Buttons.h"

#include "ui/keys/Keymap.h"
#include "ui/theme/Icons.h"

#include <QStyleOptionButton>
#include <QStylePainter>
#include <QVariant>

namespace baton::ui {

namespace {

/// Shows its key after its text, smaller, if there is room.
class KeyButton : public QPushButton {
public:
    KeyButton(const QString& text, const QString& key) : QPushButton(text) {
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        setKey(key);
    }

    void setKey(const QString& key) {
        key_ = key;
        setAccessibleDescription(key);
        updateGeometry();
        update();
    }

    QSize sizeHint() const override { return QPushButton::sizeHint() + QSize(keyWidth(), 0); }
    QSize minimumSizeHint() const override { return QPushButton::sizeHint(); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QStylePainter painter(this);
        QStyleOptionButton option;
        initStyleOption(&option);
        painter.drawControl(QStyle::CE_PushButtonBevel, option);
        // Text and key stay together in a button that is wider than they need.
        const int spare = std::max(0, width() - sizeHint().width()) / 2;
        const QRect inside = style()
                                 ->subElementRect(QStyle::SE_PushButtonContents, &option, this)
                                 .adjusted(spare, 0, -spare, 0);
        painter.setPen(palette().buttonText().color());
        if (width() < sizeHint().width())
            return painter.drawText(inside, Qt::AlignCenter, text());
        painter.drawText(inside.adjusted(0, 0, -keyWidth(), 0), Qt::AlignCenter, text());
        painter.setFont(keyFont());
        painter.drawText(inside, Qt::AlignRight | Qt::AlignVCenter, key_);
    }

private:
    QFont keyFont() const {
        QFont small = font();
        small.setPointSizeF(small.pointSizeF() * 0.85);
        small.setWeight(QFont::Normal);
        return small;
    }
    int keyWidth() const { return QFontMetrics(keyFont()).horizontalAdvance(key_) + 7; }

    QString key_;
};

} // namespace

QPushButton* makeButton(const QString& name, const QString& text, const char* look, const QString& key) {
    QPushButton* button = key.isEmpty() ? new QPushButton(text) : new KeyButton(text, key);
    button->setObjectName(name);
    button->setProperty("look", look);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QPushButton* makeButton(const QString& name, const QString& text, const char* look, Shortcut shortcut) {
    auto* button = static_cast<KeyButton*>(makeButton(name, text, look, keyName(shortcut)));
    QObject::connect(&Keymap::instance(), &Keymap::changed, button,
                     [button, shortcut] { button->setKey(keyName(shortcut)); });
    return button;
}

QPushButton* makeIconButton(const QString& icon, const QString& description) {
    QPushButton* button = makeButton(icon, {}, "icon");
    button->setIcon(lineIcon(icon));
    button->setToolTip(description);
    button->setAccessibleName(description);
    return button;
}

} // namespace baton::ui
