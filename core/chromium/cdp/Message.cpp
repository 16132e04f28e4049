#include "core/chromium/cdp/Message.h"

#include <QJsonDocument>

namespace baton::cdp {

Message Message::parse(const QByteArray& text) {
    static constexpr QByteArrayView frameStart = R"({"method":"Page.screencastFrame","params":{"data":")";
    if (text.startsWith(frameStart)) {
        const auto end = text.indexOf('"', frameStart.size());
        const auto picture =
            QByteArrayView(text).first(std::max(end, frameStart.size())).sliced(frameStart.size());
        if (end >= 0 && !picture.contains('\\'))
            return {QJsonDocument::fromJson(text.first(frameStart.size()) + text.sliced(end)).object(),
                    picture, text};
    }

    Message message{QJsonDocument::fromJson(text).object()};
    // A proxy between Baton and the browser may have written the frame in another order.
    if (message.method() == u"Page.screencastFrame") {
        message.source = message.params().value(u"data").toString().toLatin1();
        message.picture = message.source;
    }
    return message;
}

} // namespace baton::cdp
