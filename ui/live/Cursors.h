#pragma once

#include <QString>

namespace baton::ui {

/// The pointer for a keyword of CSS's `cursor`. A page cannot hide the operator's pointer.
Qt::CursorShape cursorFor(const QString& keyword);

} // namespace baton::ui
