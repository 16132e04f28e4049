#pragma once

#include "core/client/Api.h"

#include <QPointer>
#include <QWidget>

namespace baton::ui {

/// Only a supervisor may change it. Throws if the broker cannot be read.
Task<> showGuide(QPointer<QWidget> parent, client::Api* api, QString reason, bool mayChange);

} // namespace baton::ui
