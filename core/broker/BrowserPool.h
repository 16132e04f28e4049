#pragma once

#include "core/base/Settings.h"
#include "core/browser/Browser.h"

#include <QNetworkAccessManager>

namespace baton::broker {

/// Starts browsers up to the limit, and keeps one connection to each attached one, however many
/// sessions use it.
class BrowserPool : public QObject {
public:
    BrowserPool(const Settings& settings, QString homeTag);

    Task<browser::Browser::Ptr> start(browser::LaunchOptions options);
    Task<browser::Browser::Ptr> attach(cdp::Address address);

private:
    Task<browser::Browser::Ptr> share(QString key, cdp::Address address);
    void requireListed(const cdp::Address& address) const;
    QNetworkAccessManager* network();

    const Settings& settings_;
    QString homeTag_;
    /// Started browsers, and those on their way up.
    int running_ = 0;
    QHash<QString, std::weak_ptr<browser::Browser>> attached_;
    QHash<QString, Deferred<browser::Browser::Ptr>> attaching_;
    QNetworkAccessManager* network_ = nullptr;
};

} // namespace baton::broker
