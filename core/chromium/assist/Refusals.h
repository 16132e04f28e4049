#pragma once

#include "core/chromium/assist/Notices.h"
#include "core/chromium/assist/PageScript.h"

#include <QTimer>

namespace baton::chromium {
class Browser;
}

namespace baton::assist {

/// Tells the operator what a page wanted and did not get: an application, a popup, a device or a client
/// certificate.
class Refusals : public QObject {
public:
    Refusals(chromium::Browser& browser, chromium::Tab& tab, PageScript& script, Notices& notices);

private:
    void handleMessage(const QString& topic, const QJsonObject& body);
    void tellOfAppLink();
    Task<> checkPopup(cdp::Session session, QJsonObject popup);
    void tellOfRefusedCertificate();
    void timePendingLoad();
    void tellOfPendingLoad();
    Task<> cancelChooser();

    chromium::Browser& browser_;
    QPointer<chromium::Tab> tab_;
    Notices& notices_;
    Lease admission_;
    /// Counts the new tabs of this context.
    int tabsOpened_ = 0;
    bool isCheckingPopup_ = false;
    bool hasToldOfPopup_ = false;
    QString loadError_;
    QTimer pendingLoad_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
