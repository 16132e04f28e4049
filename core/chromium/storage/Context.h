#pragma once

#include "core/async/Workers.h"
#include "core/chromium/browser/Browser.h"

namespace baton::chromium {

/// What the functions that read and write a browser context's state need to know of it.
struct Context {
    Browser::Ptr browser;
    QString id;
    /// The result of `Browser::contextParams` while the context existed. Once the context has closed, that
    /// call gives the parameters of the default context.
    QJsonObject params;
    /// The threads that write and parse large JSON.
    std::shared_ptr<Workers> workers;

    ContextHistory& history() const { return browser->historyOf(id); }
    std::vector<Tab*> tabs() const {
        std::vector<Tab*> all = browser->chromiumTabs();
        std::erase_if(all, [this](const Tab* tab) { return tab->contextId() != id; });
        return all;
    }
};

} // namespace baton::chromium
