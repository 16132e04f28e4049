#pragma once

#include "core/chromium/browser/Browser.h"
#include "core/page/Storage.h"

namespace baton::chromium {

/// Reports storage changes from CDP's events. Chromium has no event for a cookie that a script sets, or for
/// changes to an origin's private file system.
class StorageWatch : public page::StorageWatch {
public:
    StorageWatch(Browser& browser, QString contextId);

private:
    Task<> watchNewTargets(QPointer<Browser> browser);
    void follow(Tab* tab);
    void handleTraffic(const TrafficSource& source, const cdp::Envelope& event);
    void checkForPassword(const QJsonValue& request);

    QString contextId_;
    Lease following_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::chromium
