#pragma once

#include "core/chromium/assist/PageScript.h"

namespace baton::assist {

/// Zooms one tab, through zoom.js. The browser's own zoom would change the site in every tab and every
/// context, and device metrics would replace the agent's, so neither is used.
class TabZoom : public QObject {
public:
    explicit TabZoom(PageScript& script);

    int percent() const { return percent_; }
    /// Changes `percent` at once, and ends when the page has followed.
    Task<> step(protocol::ZoomStep step);

private:
    QJsonObject order() const;

    PageScript& script_;
    int percent_ = 100;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
