#include "core/chromium/assist/Finder.h"

#include "core/json/Json.h"

namespace baton::assist {
namespace {

constexpr Duration searchTime = 10s;

} // namespace

Finder::Finder(chromium::Tab& tab, PageScript& script) : script_(script) {
    connect(&tab, &chromium::Tab::documentGone, this, [this, tabId = tab.id()](const QString& frameId) {
        if (frameId == tabId)
            current_.reset();
    });
}

Task<protocol::Matches> Finder::find(protocol::FindText search) {
    const Lease turn = co_await turns_.take(QString());
    // The page may have changed since the last step, so each step searches again.
    const QList<QJsonValue> frames =
        co_await script_.callEverywhere("findText", json::object("text", search.text), searchTime);
    int total = 0;
    for (const QJsonValue& frame : frames)
        total += frame[u"count"].toInt();
    if (std::exchange(text_, search.text) != search.text || total == 0)
        current_.reset();
    if (total == 0)
        co_return protocol::Matches();

    const int current = current_ ? (*current_ + (search.backwards ? total - 1 : 1)) % total : 0;
    current_ = current;
    int index = current;
    for (const QJsonValue& frame : frames) {
        const int count = frame[u"count"].toInt();
        if (index >= 0 && index < count)
            co_await script_.callEverywhere(
                "showMatch", json::object("frame", frame[u"frame"], "index", index), searchTime);
        index -= count;
    }
    co_return protocol::Matches{current + 1, total};
}

} // namespace baton::assist
