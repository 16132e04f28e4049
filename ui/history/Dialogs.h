#pragma once

#include "core/client/Api.h"

#include <QPointer>
#include <QWidget>

/// Both throw if the broker cannot be read.
namespace baton::ui {

/// Only a supervisor may change it.
Task<> showGuide(QPointer<QWidget> parent, client::Api* api, QString reason, bool mayChange);
/// Opening an entry about a takeover closes it, and gives `show` that id.
Task<> showAuditTrail(QPointer<QWidget> parent, client::Api* api, std::function<void(const QString&)> show);

} // namespace baton::ui
