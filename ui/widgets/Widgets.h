#pragma once

#include "core/types/EnumNames.h"
#include "ui/keys/Keymap.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

/// The small parts that the pages are built from. resources/theme/console.qss gives them their looks.
namespace baton::ui {

enum class Tone { Plain, Good, Warning, Danger };
constexpr auto namesOf(Tone /*tag*/) {
    return std::array{"plain", "good", "warning", "danger"};
}

/// A property. While it is true, Esc belongs to that widget and its children, and not to the takeover.
inline constexpr auto wantsEscape = "wantsEscape";

void setTone(QWidget* widget, Tone tone);
/// Has a screen reader say what a label now holds.
void announce(QLabel* label);

/// Whatever it is given later stays plain text. `look` is one of the style sheet's.
QLabel* makeLabel(const QString& text = {}, const char* look = "");

/// Qt takes a tooltip for HTML if it looks like it, so outside text goes through here.
QString plainTooltip(const QString& text);

/// A click does not take the focus, so the page keeps the keyboard.
QPushButton* makeButton(const QString& name, const QString& text, const char* look = "",
                        const QString& key = {});
/// It shows whichever key the shortcut has.
QPushButton* makeButton(const QString& name, const QString& text, const char* look, Shortcut shortcut);
QPushButton* makeIconButton(const QString& icon, const QString& description);

/// Lays widgets out in `parent`. A null stands for a stretch.
QBoxLayout* layOut(QWidget* parent, Qt::Orientation orientation, QMargins margins, int spacing,
                   const QList<QWidget*>& widgets);

/// Where the keyboard goes when a page is shown. As a focus proxy, it would make Tab skip what comes before
/// it.
void setMainControl(QWidget* page, QWidget* control);
QWidget* mainControlOf(const QWidget* page);

/// One line that takes the room that is left, and ends in an ellipsis if that is too little.
class ElidedLabel : public QLabel {
public:
    ElidedLabel();

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace baton::ui
