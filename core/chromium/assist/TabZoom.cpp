#include "core/chromium/assist/TabZoom.h"

#include "core/json/Json.h"

#include <algorithm>
#include <array>

namespace baton::assist {
namespace {

int percentAfter(int percent, protocol::ZoomStep step) {
    static constexpr std::array levels{25,  33,  50,  67,  75,  80,  90,  100, 110,
                                       125, 150, 175, 200, 250, 300, 400, 500};
    if (step == protocol::ZoomStep::Reset)
        return 100;
    const auto next =
        std::ranges::find(levels, percent) - levels.begin() + (step == protocol::ZoomStep::In ? 1 : -1);
    return next < 0 || next >= std::ssize(levels) ? percent : levels.at(next);
}

} // namespace

TabZoom::TabZoom(PageScript& script) : script_(script) {
    connect(&script, &PageScript::received, this,
            [this](const chromium::Frame& /*frame*/, const QString& topic) {
                if (topic == u"zoomable" && percent_ != 100)
                    script_.callAtOnce("setZoom", order());
            });
}

Task<> TabZoom::step(protocol::ZoomStep step) {
    const int before = std::exchange(percent_, percentAfter(percent_, step));
    if (before == percent_)
        co_return;
    // These run before any command that the agent sends afterwards, even in a page that is busy.
    const std::vector<PageScript::Call> calls = script_.callAtOnce("setZoom", order());
    for (const PageScript::Call& call : calls)
        co_await call.answer.settled();
}

QJsonObject TabZoom::order() const {
    return json::object("factor", percent_ / 100.0);
}

} // namespace baton::assist
