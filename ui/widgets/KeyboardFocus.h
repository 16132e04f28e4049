#pragma once

#include <QWidget>

namespace baton::ui {

/// The name of a widget property. While it is true, Esc goes to that widget and its children, and does not
/// cancel the takeover.
inline constexpr auto wantsEscape = "wantsEscape";

/// Names the control that gets the focus when a page is shown. A focus proxy would not do, because Tab would
/// then skip the controls before it.
void setMainControl(QWidget* page, QWidget* control);
QWidget* mainControlOf(const QWidget* page);

} // namespace baton::ui
