#pragma once

#include <QIcon>

namespace baton::ui {

/// A line icon of resources/icons, in the text colour of whichever theme is on when it is painted.
QIcon lineIcon(const QString& name);

/// Baton's own icon, with a badge if `count` is above 0.
QIcon appIcon(int count = 0);

} // namespace baton::ui
