#pragma once

#include <QWidget>

/// A window's size and place, the widths of its panels, and how it shows pages.
namespace baton::ui {

void saveLayout(const QWidget& window, const QString& file);
/// What the file lacks stays as it is.
void restoreLayout(QWidget& window, const QString& file);

} // namespace baton::ui
