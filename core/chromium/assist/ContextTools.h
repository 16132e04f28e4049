#pragma once

#include "core/chromium/assist/DownloadOffers.h"

namespace baton::assist {

/// What the operator's tools in the tabs of one context share, because a file outlasts the tab that it came
/// from. The tools own it together.
class ContextTools : public QObject, public std::enable_shared_from_this<ContextTools> {
    Q_OBJECT

public:
    using Ptr = std::shared_ptr<ContextTools>;

    /// Use `of`.
    ContextTools(chromium::Browser& browser, const QString& contextId, std::shared_ptr<Workers> workers);
    static Ptr of(chromium::Browser& browser, const QString& contextId, std::shared_ptr<Workers> workers);

    /// Downloads are offered between these two, and every offer ends with the second. Both may be repeated.
    void beginControl();
    void endControl();
    /// Takes the events of the context's tabs.
    void follow(const cdp::Message& event);
    /// True for just one of the objects that ask, so that each signal is passed on once.
    bool speaksThrough(const QObject* tools);
    /// Each object that has asked calls this before it goes.
    void dismissSpeaker(const QObject* tools);

    /// Names the events between stand-ins.js and calls.js. An opener's stand-ins also speak to its popups.
    const QString& standInChannel() const { return standInChannel_; }
    FileOffers& offers() { return offers_; }
    Workbench& workbench() { return workbench_; }

signals:
    void noticed(const baton::Message& news);

private:
    chromium::Browser& browser_;
    QString contextId_;
    std::shared_ptr<Workers> workers_;
    QString standInChannel_;
    const QObject* speaker_ = nullptr;
    FileOffers offers_;
    Workbench workbench_;
    std::unique_ptr<DownloadOffers> downloads_;
};

} // namespace baton::assist
