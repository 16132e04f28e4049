#pragma once

#include "core/client/Api.h"

#include <QWidget>

namespace baton::ui {

/// Opening an entry about a takeover closes the dialog, and gives `show` the takeover's id.
void showAuditTrail(QWidget* parent, client::Api* api, std::function<void(const QString&)> show);

} // namespace baton::ui
