#pragma once

#include <QColor>
#include <QHash>

namespace baton::ui {

/// Every colour of the console, by meaning. Colours.cpp has the values.
enum class Colour {
    Surface,
    Hover,
    Line,
    /// The border of fields and buttons.
    Edge,
    Text,
    Quiet,
    Accent,
    AccentTint,
    AccentFill,
    OnAccentFill,
    Control,
    ControlTint,
    ControlFrame,
    Warning,
    WarningTint,
    Danger,
    DangerTint,
    Stage,
    OnStage,
    Ground,
    ChartMain,
    ChartWarning,
};

void useDarkColours(bool dark);
QColor colour(Colour meaning);
/// The colours, keyed by the names that the style sheet uses.
QHash<QString, QColor> namedColours();

} // namespace baton::ui
