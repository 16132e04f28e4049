#include "core/chromium/drive/Code.h"

#include "core/chromium/drive/Actions.h"
#include "core/chromium/drive/Elements.h"
#include "core/json/Json.h"
#include "core/net/Urls.h"
#include "core/types/Limits.h"

#include <QRegularExpression>

namespace baton::drive {
namespace {

Error originChanged(const QString& origin) {
    return {
        ErrorCode::CodeForbidden,
        Message("The code was asked for on %1, and the page has moved on, so it was not typed.").arg(origin),
        "Look at the page before you give it a code."};
}

void requireOrigin(const Page& page, const Challenge& challenge) {
    if (webOriginOf(page.tab().url()) != challenge.pageOrigin)
        throw originChanged(challenge.pageOrigin);
}

/// Sites show codes in groups, and people copy the spacing along with them.
QString normalizeCode(const QString& code) {
    static const QRegularExpression spacing(R"([\s\p{Z}\p{Cf}])");
    static const QRegularExpression control(R"(\p{C})");
    const QString tidy = code.normalized(QString::NormalizationForm_KC).remove(spacing);
    if (tidy.isEmpty() || tidy.size() > limits::code || tidy.contains(control))
        throw Error::invalid("code", Message("must be 1 to %1 characters").arg(limits::code));
    return tidy;
}

QList<uint> fitToFields(QString code, int fields, int longest) {
    const int room = fields > 1 ? fields : longest;
    if (room > 0 && code.size() > room)
        code.remove('-');
    const QList<uint> characters = code.toUcs4();
    if (room > 0 && (characters.size() > room || (fields > 1 && characters.size() < room)))
        throw Error::invalid(
            "code", Message("has %1 characters, and the page takes %2").arg(characters.size()).arg(room));
    return characters;
}

/// Finds the field in a frame of the challenge's origin. Also returns what `batonCodes.choose` says of it.
Task<std::pair<Element, QJsonValue>> fieldOf(Page page, Challenge challenge) {
    const Element first = co_await find(page, *challenge.target);
    const std::vector<NestedFrame> frames = co_await framesOf(page.tab().sessions());
    bool isElsewhere = false;
    for (const NestedFrame& frame : frames) {
        const Element element{frame, first.target};
        const QJsonValue found = co_await orUndefined(element.call("batonCodes.choose"));
        if (found[u"fields"].toInt() > 0 && found[u"origin"] == challenge.origin)
            co_return std::pair(element, found);
        isElsewhere = isElsewhere || found[u"fields"].toInt() > 0;
    }
    if (isElsewhere)
        throw originChanged(challenge.origin);
    throw Error(ErrorCode::NotActionable, "The code's field is no longer on show.",
                "Look at the page, then try again.");
}

} // namespace

Task<Challenge> prepareChallenge(Page page, ChallengeType type, std::optional<Locator> target) {
    Challenge challenge{type, target};
    if (target) {
        const Element element = co_await find(page, *target);
        const QJsonValue found = co_await element.call("batonCodes.choose");
        if (found[u"fields"].toInt() == 0)
            throw Error(ErrorCode::NotActionable, "The target is no visible field that takes a code.");
        // A ref would not outlast a reload, and the agent cannot observe again meanwhile.
        if (target->by == By::Ref)
            challenge.target = Locator::read(Fields(found[u"lasting"].toObject()));
        challenge.origin = webOriginOf(found[u"origin"].toString());
        if (challenge.origin.isEmpty())
            throw Error(ErrorCode::NotActionable,
                        "The field's frame has no web origin, so nobody could tell who gets the code.");
    }
    challenge.pageOrigin = webOriginOf(page.tab().url());
    if (!target)
        challenge.origin = challenge.pageOrigin;
    co_return challenge;
}

Task<> typeCode(Page page, Challenge challenge, QString code) {
    code = normalizeCode(code);
    requireOrigin(page, challenge);
    const std::pair<Element, QJsonValue> field = co_await fieldOf(page, challenge);
    const auto& [element, found] = field;
    page.tab().noteCode();

    int index = 0;
    for (const char32_t character : fitToFields(code, found[u"fields"].toInt(), found[u"longest"].toInt())) {
        // The checks repeat before each key, because any key may make the page move the focus or navigate.
        const QJsonValue ready = co_await orUndefined(
            element.call("batonCodes.focus", json::object("origin", challenge.origin, "index", index++)));
        requireOrigin(page, challenge);
        if (!ready.toBool())
            throw Error(ErrorCode::NotActionable, "The code's field has gone, or does not keep the focus.",
                        "Look at the page, then try again.");
        co_await sendKeys(page, keystrokesTyping(character));
    }
}

} // namespace baton::drive
