#pragma once

#include "core/client/BrokerMirror.h"

#include <QWidget>

namespace baton::ui {

/// Names the sessions that the built-in broker would close, and calls `quit` if the person agrees.
/// `mirror` is null if the sessions are not known.
void askBeforeQuitting(QWidget* parent, const client::BrokerMirror* mirror,
                       const std::function<void()>& quit);

} // namespace baton::ui
