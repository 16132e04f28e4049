#pragma once

#include "core/client/BrokerMirror.h"

#include <QWidget>

namespace baton::ui {

/// Names the sessions that the built-in broker would take with it, and calls `quit` if the person agrees.
/// With no mirror, they are not known.
void askBeforeQuitting(QWidget* parent, const client::BrokerMirror* mirror, const std::function<void()>& quit);

} // namespace baton::ui
