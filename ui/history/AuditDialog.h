#pragma once

#include "core/client/Api.h"

#include <QPointer>
#include <QWidget>

namespace baton::ui {

/// Opening an entry about a takeover closes it, and gives `show` that id.
Task<> showAuditTrail(QPointer<QWidget> parent, client::Api* api, std::function<void(const QString&)> show);

} // namespace baton::ui
