#pragma once

#include "core/browser/Browser.h"

namespace baton::browser {

/// A page that no agent sees, for reaching an origin's storage. Baton answers its requests itself, so the
/// site and its service worker hear nothing.
class HiddenPage : public QObject {
public:
    /// `context` is empty for the default context, or else has its `browserContextId`.
    HiddenPage(Browser::Ptr browser, QJsonObject context)
        : browser_(std::move(browser)), context_(std::move(context)) {}
    ~HiddenPage() override;

    Task<QJsonValue> evaluateAt(QString origin, QString expression);

private:
    Task<> open();

    Browser::Ptr browser_;
    QJsonObject context_;
    QString targetId_;
    std::optional<cdp::Session> session_;
};

} // namespace baton::browser
