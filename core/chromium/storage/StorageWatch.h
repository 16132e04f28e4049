#pragma once

#include "core/chromium/browser/Browser.h"

namespace baton::chromium {

/// Says when a context's cookies or storage may have changed. It misses a cookie that a script sets, and the
/// origin's private file system, of which the browser does not tell.
class StorageWatch : public QObject {
    Q_OBJECT

public:
    StorageWatch(Browser& browser, QString contextId);

signals:
    void cookiesChanged();
    void storageChanged();
    /// A request to this site has a field that is named like a password.
    void passwordSent(const QString& site);

private:
    Task<> followNewcomers(QPointer<Browser> browser);
    void follow(Tab* tab);
    void hear(const TrafficSource& source, const cdp::Envelope& event);
    void notePost(const QJsonValue& request);

    QString contextId_;
    Lease following_;
};

} // namespace baton::chromium
