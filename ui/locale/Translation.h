#pragma once

#include "core/errors/Language.h"

#include <QTranslator>

namespace baton::ui {

/// Gives the application a language, with its dates and numbers, for the widgets that are made from now on.
class Translation {
public:
    explicit Translation(Language choice);

private:
    QTranslator own_;
    QTranslator qt_;
};

} // namespace baton::ui
