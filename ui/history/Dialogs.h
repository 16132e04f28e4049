#pragma once

#include "core/client/Api.h"

#include <QPointer>
#include <QWidget>

/// Both throw if the broker cannot be read.
namespace baton::ui {

/// Only a supervisor may change it.
Task<> showGuide(QPointer<QWidget> parent, client::Api* api, QString reason, bool mayChange);
Task<> showAuditTrail(QPointer<QWidget> parent, client::Api* api);

} // namespace baton::ui
