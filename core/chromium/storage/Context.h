#pragma once

#include "core/async/Workers.h"
#include "core/chromium/browser/Browser.h"

namespace baton::chromium {

/// One browser context, as reading and writing its state need it.
struct Context {
    Browser::Ptr browser;
    QString id;
    /// As `Browser::contextParams` gave them while the context lived. Asking later could name the default
    /// one.
    QJsonObject params;
    /// Where large JSON is written and parsed.
    std::shared_ptr<Workers> workers;

    ContextHistory& history() const { return browser->historyOf(id); }
    std::vector<Tab*> tabs() const {
        std::vector<Tab*> all = browser->tabs();
        std::erase_if(all, [this](const Tab* tab) { return tab->contextId() != id; });
        return all;
    }
};

} // namespace baton::chromium
