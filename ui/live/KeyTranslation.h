#pragma once

#include "core/protocol/Input.h"

#include <QKeyEvent>

namespace baton::ui {

/// The key as a local Chromium would report it to the page.
protocol::Key translateKey(const QKeyEvent& event);

int translateModifiers(Qt::KeyboardModifiers modifiers);

} // namespace baton::ui
