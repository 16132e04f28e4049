#pragma once

#include "ui/shell/KeyRouting.h"

#include <QKeyEvent>

namespace baton::ui {

Shortcut shortcutOf(const QKeyEvent& event);

/// Opens the list of keys.
void showKeyList(QWidget* parent);

} // namespace baton::ui
