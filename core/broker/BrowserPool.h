#pragma once

#include "core/settings/Settings.h"
#include "core/chromium/browser/Browser.h"

#include <QNetworkAccessManager>

namespace baton::broker {

/// Starts browsers up to the limit, and keeps one connection to each attached one, however many
/// sessions use it.
class BrowserPool : public QObject {
public:
    BrowserPool(const Settings& settings, QString homeTag);

    Task<chromium::Browser::Ptr> start(chromium::LaunchOptions options);
    Task<chromium::Browser::Ptr> attach(cdp::Address address);

private:
    Task<chromium::Browser::Ptr> share(QString key, cdp::Address address);
    void requireListed(const cdp::Address& address) const;
    QNetworkAccessManager* network();

    const Settings& settings_;
    QString homeTag_;
    /// Started browsers, and those on their way up.
    int running_ = 0;
    QHash<QString, std::weak_ptr<chromium::Browser>> attached_;
    QHash<QString, Deferred<chromium::Browser::Ptr>> attaching_;
    QNetworkAccessManager* network_ = nullptr;
};

} // namespace baton::broker
