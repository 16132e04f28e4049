#pragma once

#include "core/chromium/cdp/Connection.h"

#include <QStringList>

namespace baton::chromium {

/// The blank tabs that Baton opens for a moment in one of a browser's windows. They are shown to no operator
/// and to no client of the gateway.
class OwnTabs {
public:
    explicit OwnTabs(cdp::Session root) : root_(std::move(root)) {}

    /// Gives the id of a new tab in the background of the context's last active window. `context` is as
    /// `Browser::contextParams` gives it.
    Task<QString> open(QJsonObject context);
    /// `info` is a TargetInfo, or anything else with a `targetId`.
    bool contains(const QJsonObject& info);

private:
    void claim(const QString& targetId);

    cdp::Session root_;
    QStringList ids_;
    /// How many of them the browser is opening at this moment.
    int opening_ = 0;

    friend TaskScope;
    TaskScope tasks_{cdp::connectionLost};
};

} // namespace baton::chromium
