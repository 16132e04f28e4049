#pragma once

#include "core/chromium/assist/ContextTools.h"
#include "core/chromium/assist/PageScript.h"

namespace baton::assist {

/// Offers the image that was under a tab's last context menu, as the browser has loaded it.
class MenuImage : public QObject {
public:
    MenuImage(PageScript& script, ContextTools& context);

    /// Throws if there was no image. Any later failure is reported as the offer's problem.
    Task<> offer(bool forClipboard);

private:
    Task<> fill(QString offer, QByteArray image, bool asPng);

    PageScript& script_;
    ContextTools& context_;
    std::optional<chromium::Frame> frame_;

    friend TaskScope;
    TaskScope tasks_{cdp::pageClosed};
};

} // namespace baton::assist
