#pragma once

#include "core/client/Api.h"

#include <QWidget>

namespace baton::ui {

/// Opens the guide for a reason, and throws if it cannot be read. Start the task in a scope of `parent`.
Task<> showGuide(QWidget* parent, client::Api* api, QString reason, bool mayChange);

} // namespace baton::ui
