#pragma once

#include "core/protocol/Input.h"

#include <QKeyEvent>

namespace baton::ui {

/// The key as a local Chromium would report it to the page.
protocol::Key translateKey(const QKeyEvent& event);

/// The same for a key that nobody has pressed, at its place on a US keyboard.
protocol::Key translateKey(QKeyCombination keys);

/// What a browser would do with the clipboard on this key.
std::optional<protocol::EditAction> editOf(const protocol::Key& key);

/// Auto-typing tools end a line with the Linefeed key, which Qt has no name for.
bool isLinefeed(const QKeyEvent& event);

int translateModifiers(Qt::KeyboardModifiers modifiers);

} // namespace baton::ui
