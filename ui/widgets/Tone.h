#pragma once

#include "core/types/EnumNames.h"

class QWidget;

namespace baton::ui {

/// How good or bad a piece of news is. resources/theme/console.qss gives each tone its colours.
enum class Tone { Plain, Good, Warning, Danger };
constexpr auto namesOf(Tone /*tag*/) {
    return std::array{"plain", "good", "warning", "danger"};
}

void setTone(QWidget* widget, Tone tone);

} // namespace baton::ui
