#include "ui/theme/Colours.h"

#include <array>

namespace baton::ui {
namespace {

struct Shade {
    Colour meaning;
    const char* name;
    QRgb light;
    QRgb dark;
};

constexpr std::array shades{
    Shade{Colour::Surface, "surface", 0xffffff, 0x1b1f27},
    Shade{Colour::Hover, "hover", 0xf1f3f7, 0x262b36},
    Shade{Colour::Line, "line", 0xd9dde5, 0x384050},
    Shade{Colour::Edge, "edge", 0x828b9f, 0x737d93},
    Shade{Colour::Text, "text", 0x1c2333, 0xe7eaf0},
    Shade{Colour::Quiet, "quiet", 0x5b667c, 0x9fa9bc},
    Shade{Colour::Accent, "accent", 0x1d4ed8, 0x8fb0ff},
    Shade{Colour::AccentTint, "accentTint", 0xe7edfc, 0x25314f},
    Shade{Colour::AccentFill, "accentFill", 0x1d4ed8, 0x3563e0},
    Shade{Colour::OnAccentFill, "onAccentFill", 0xffffff, 0xffffff},
    Shade{Colour::Control, "control", 0x115e32, 0x8be0ae},
    Shade{Colour::ControlTint, "controlTint", 0xe1f4e8, 0x173425},
    Shade{Colour::ControlFrame, "controlFrame", 0x2fae6a, 0x2fae6a},
    Shade{Colour::Warning, "warning", 0x7d4a00, 0xf5c778},
    Shade{Colour::WarningTint, "warningTint", 0xfdf0d5, 0x3b2e14},
    Shade{Colour::Danger, "danger", 0xb92a1a, 0xff9a8c},
    Shade{Colour::DangerTint, "dangerTint", 0xfde8e5, 0x40211f},
    Shade{Colour::Stage, "stage", 0x272b36, 0x0f1116},
    Shade{Colour::OnStage, "onStage", 0xe7eaf0, 0xe7eaf0},
    Shade{Colour::Ground, "ground", 0xf4f5f8, 0x14171d},
    Shade{Colour::ChartMain, "chartMain", 0x3563e9, 0x5d86f2},
    Shade{Colour::ChartWarning, "chartWarning", 0xcf7c12, 0xe9a545},
};

bool isDark = false;

} // namespace

void useDarkColours(bool dark) {
    isDark = dark;
}

QColor colour(Colour meaning) {
    const Shade& shade = *std::ranges::find(shades, meaning, &Shade::meaning);
    return isDark ? shade.dark : shade.light;
}

QHash<QString, QColor> namedColours() {
    QHash<QString, QColor> named;
    for (const Shade& shade : shades)
        named.insert(shade.name, colour(shade.meaning));
    return named;
}

} // namespace baton::ui
