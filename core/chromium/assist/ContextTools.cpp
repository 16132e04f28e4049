#include "core/chromium/assist/ContextTools.h"

#include "core/chromium/browser/Browser.h"
#include "core/platform/Random.h"

namespace baton::assist {

ContextTools::ContextTools(chromium::Browser& browser, const QString& contextId,
                           std::shared_ptr<Workers> workers)
    : QObject(&browser), browser_(browser), contextId_(contextId), workers_(std::move(workers)),
      standInChannel_(randomId("baton")), workbench_(browser, contextId) {}

ContextTools::Ptr ContextTools::of(chromium::Browser& browser, const QString& contextId,
                                   std::shared_ptr<Workers> workers) {
    // The browser only lists them: whoever has an assist also keeps the browser.
    for (ContextTools* each : browser.findChildren<ContextTools*>(Qt::FindDirectChildrenOnly))
        if (Ptr shared = each->weak_from_this().lock(); shared && each->contextId_ == contextId)
            return shared;
    return std::make_shared<ContextTools>(browser, contextId, std::move(workers));
}

void ContextTools::beginControl() {
    if (downloads_)
        return;
    downloads_ = std::make_unique<DownloadOffers>(browser_, contextId_, offers_, workbench_, workers_);
    connect(downloads_.get(), &DownloadOffers::stored, this, &ContextTools::noticed);
}

void ContextTools::endControl() {
    offers_.clear();
    downloads_.reset();
    workbench_.close();
}

void ContextTools::follow(const cdp::Message& event) {
    if (downloads_)
        downloads_->follow(event);
}

bool ContextTools::speaksThrough(const QObject* tools) {
    if (!speaker_)
        speaker_ = tools;
    return speaker_ == tools;
}

void ContextTools::dismissSpeaker(const QObject* tools) {
    if (speaker_ == tools)
        speaker_ = nullptr;
}

} // namespace baton::assist
