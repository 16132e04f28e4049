#include "core/chromium/assist/PointerHints.h"

#include "core/chromium/assist/Pickers.h"
#include "core/protocol/Codec.h"

namespace baton::assist {

PointerHints::PointerHints(chromium::Tab& tab, PageScript& script) : tab_(tab) {
    connect(&script, &PageScript::received, this,
            [this](const chromium::Frame& frame, const QString& topic, const QJsonObject& body) {
                if (topic == u"hover")
                    hover(body[u"cursor"].toString(), body[u"tooltip"].toString(), body[u"link"].toString());
                else if (topic == u"caret")
                    tasks_.start(ignoringFailure(moveCaret(frame, body)));
            });
    connect(&tab, &chromium::Tab::documentGone, this, [this](const QString& frameId) {
        if (frameId == tab_.id())
            hover({}, {}, {});
    });
}

void PointerHints::hover(const QString& cursor, const QString& tooltip, const QString& link) {
    protocol::Hint hint{.cursor = cursor};
    if (std::exchange(tooltip_, tooltip) != tooltip)
        hint.tooltip = tooltip;
    if (std::exchange(link_, link) != link)
        hint.link = link;
    if (!cursor.isEmpty() || hint.tooltip || hint.link)
        emit hinted(hint);
}

Task<> PointerHints::moveCaret(chromium::Frame frame, QJsonObject body) {
    protocol::Box box;
    protocol::codec::read(body.value(u"area"), box, "area");
    box = co_await placeInPage(&tab_, frame, box);
    emit hinted({.caret = box});
}

} // namespace baton::assist
