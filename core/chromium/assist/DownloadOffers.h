#pragma once

#include "core/async/Workers.h"
#include "core/chromium/assist/FileOffers.h"
#include "core/chromium/assist/Workbench.h"

#include <map>

namespace baton::assist {

/// Offers the downloads that begin in one context while it lives. A started browser's are read from the
/// broker's disk. An attached browser reads its own, so no path that it names is ever opened here.
class DownloadOffers : public QObject {
    Q_OBJECT

public:
    DownloadOffers(chromium::Browser& browser, QString contextId, FileOffers& offers, Workbench& workbench,
                   std::shared_ptr<Workers> workers);

    /// Takes the events of the context's tabs. They tell which downloads of inner frames are the context's.
    void follow(const cdp::Message& event);

signals:
    /// Says where the browser's own copy of a download is.
    void stored(const baton::Message& news);

private:
    struct Download {
        QString offer;
        QString name;
        /// The browser's own events tell of it, so those of its tab add nothing.
        bool isHeardInBrowser = false;
        bool isWhole = false;
    };

    void begin(const QJsonObject& params, bool isFromBrowser);
    void advance(const QJsonObject& params, bool isFromBrowser);
    Task<> failIfHeldBack(QString guid);
    Task<> open(QString offer, QString path, qint64 size);

    chromium::Browser& browser_;
    QString contextId_;
    FileOffers& offers_;
    Workbench& workbench_;
    std::shared_ptr<Workers> workers_;
    /// No file that is older can be one of these downloads.
    TimePoint since_;
    Lease allowance_;
    /// Those in progress, by the browser's id.
    std::map<QString, Download> downloads_;
    /// The download that the browser's own events have announced last.
    QString announced_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
