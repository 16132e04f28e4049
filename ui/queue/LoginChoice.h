#pragma once

#include <QString>

#include <vector>

namespace baton::ui {

/// What the operator wants saved when a takeover completes.
struct LoginChoice {
    /// Empty saves nothing.
    QString name;
    /// The sites that the operator has unticked.
    std::vector<QString> leftOut;
};

} // namespace baton::ui
