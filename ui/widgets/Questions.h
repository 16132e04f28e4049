#pragma once

#include <QWidget>

#include <functional>

/// Small dialogs that never block. The callback comes only if the person goes ahead.
namespace baton::ui {

void askForText(QWidget* parent, const QString& action, const QString& question, const QString& suggestion,
                const std::function<void(const QString&)>& answered);

/// `question` is shown as plain text. Cancel is the default.
void confirm(QWidget* parent, const QString& action, const QString& question,
             const std::function<void()>& confirmed);

} // namespace baton::ui
