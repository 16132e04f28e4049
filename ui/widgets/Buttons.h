#pragma once

#include "ui/keys/Shortcut.h"

#include <QPushButton>

namespace baton::ui {

/// A click does not take the focus, so the page keeps the keyboard.
QPushButton* makeButton(const QString& name, const QString& text, const char* look = "",
                        const QString& key = {});
/// The button shows whichever key the shortcut has.
QPushButton* makeButton(const QString& name, const QString& text, const char* look, Shortcut shortcut);
QPushButton* makeIconButton(const QString& icon, const QString& description);

} // namespace baton::ui
