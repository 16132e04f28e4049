#include "core/chromium/Downcast.h"

#include "core/chromium/assist/TabAssist.h"

namespace baton::chromium {

Browser& asChromium(page::Browser& browser) {
    return dynamic_cast<Browser&>(browser);
}

std::shared_ptr<Browser> asChromium(const page::Browser::Ptr& browser) {
    return browser ? std::shared_ptr<Browser>(browser, &asChromium(*browser)) : nullptr;
}

Tab& asChromium(page::Tab& tab) {
    return dynamic_cast<Tab&>(tab);
}

bool offerHttpAuth(page::Assist& assist, const cdp::Session& session, const QJsonObject& challenge) {
    return dynamic_cast<assist::TabAssist&>(assist).offerHttpAuth(session, challenge);
}

} // namespace baton::chromium
