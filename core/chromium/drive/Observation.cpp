#include "core/chromium/drive/Observation.h"

#include "core/chromium/drive/Actions.h"
#include "core/chromium/drive/Changes.h"
#include "core/chromium/drive/Elements.h"
#include "core/json/Json.h"
#include "core/platform/Random.h"

#include <QElapsedTimer>

namespace baton::drive {
namespace {

using Frames = std::vector<NestedFrame>;

constexpr Duration frameTimeout = 3s;
constexpr Duration clickTimeout = 3s;
constexpr Duration fadeTimeout = 1500ms;
/// A tab keeps the `{id, controls}` of its last observation under this name.
constexpr auto lastSeenProperty = "lastSeen";

Task<QJsonValue> survey(Frames frames, chromium::Frame frame, int cap);

Task<> surveyChild(Frames frames, chromium::Frame parent, chromium::Frame child, int cap) {
    const QJsonValue report = co_await survey(frames, child, cap);
    co_await callOnOwner(parent, child, "batonObserve.adopt", report.toObject());
}

/// Child frames are surveyed first, because only a frame's parent knows where it is and what covers it.
Task<QJsonValue> survey(Frames frames, chromium::Frame frame, int cap) {
    std::vector<Task<>> children;
    for (const NestedFrame& each : frames)
        if (!each.ancestors.empty() && each.ancestors.front().id == frame.id)
            children.push_back(surveyChild(frames, frame, {each.session, each.id}, cap));
    co_await waitAtMost(frameTimeout, allSettled(std::move(children)));
    co_return co_await callIn(frame, "batonObserve.survey", json::object("frame", frame.id, "cap", cap));
}

/// It belongs to the tab, so that a slow frame still gets its refs after the observation has stopped waiting.
Task<> nameElements(const chromium::Tab* /*owner*/, chromium::Frame frame, QJsonObject refs) {
    co_await callIn(frame, "batonObserve.name", json::object("refs", refs));
}

Wall wallOf(const QJsonValue& signs) {
    const auto has = [&](const char* sign) { return signs[QLatin1String(sign)].toBool(); };
    if (has("blocked"))
        return Wall::Consent;
    if (has("captcha") && !has("solved"))
        return Wall::Captcha;
    if (has("code"))
        return Wall::Code;
    if (has("login"))
        return Wall::Login;
    return has("consent") ? Wall::Consent : Wall::None;
}

std::optional<OverlayControl> choose(const std::vector<OverlayControl>& controls, const QStringList& labels) {
    // A prefix match counts only for buttons: for the label "Accept", the button "Accepter" is right, but the
    // link "Acceptable use" is not.
    for (const bool wholeWord : {true, false})
        for (const bool isLink : {false, true})
            for (const QString& label : labels)
                for (const OverlayControl& control : controls) {
                    const bool endsThere =
                        !(control.name + ' ').at(std::min(label.size(), control.name.size())).isLetter();
                    if (control.isLink == isLink && control.name.startsWith(label, Qt::CaseInsensitive) &&
                        (wholeWord ? endsThere : !isLink))
                        return control;
                }
    return std::nullopt;
}

/// Keeps the controls for the next observation. `previous` is the id that held when this one began.
QJsonValue noteControls(chromium::Tab& tab, const QString& previous, const QString& id,
                        const QJsonArray& controls) {
    const QJsonObject last = tab.property(lastSeenProperty).toJsonObject();
    tab.setProperty(lastSeenProperty, json::object("id", id, "controls", controls));
    if (last[u"id"] != previous || tab.observation() != id)
        return {};
    return changesBetween(last[u"controls"].toArray(), controls);
}

Task<Observation> observeOnce(Page page, Extent extent) {
    QElapsedTimer clock;
    clock.start();
    const QString previous = page.tab().observation();
    Observation seen{.id = randomId("obs").left(12)};
    page.tab().setObservation(seen.id);
    const Frames frames = co_await framesOf(page.tab().sessions());
    const chromium::Frame top{frames.front().session, frames.front().id};
    const QJsonValue report = co_await survey(frames, top, extent.cap);
    seen.title = report[u"title"].toString();
    seen.text = report[u"text"].toString();
    seen.overlays = report[u"overlays"].toArray();
    seen.total = report[u"total"].toInt();
    seen.wall = wallOf(report[u"walls"]);

    QHash<QString, QJsonObject> refs;
    QJsonArray controls;
    for (const auto& each : report[u"actions"].toArray()) {
        QJsonObject action = each.toObject();
        const QJsonValue own = action.take("own");
        if (extent.viewportOnly && action.value(u"state") == "offscreen")
            continue;
        const QString ref = QString("%1.e%2").arg(seen.id).arg(seen.actions.size());
        refs[own[u"frame"].toString()].insert(ref, own[u"index"]);
        if (own[u"isCode"].toBool() && seen.codeRef.isEmpty())
            seen.codeRef = ref;
        if (own[u"floats"].toBool() && !own[u"guarded"].toBool() && action["state"] == "actionable")
            seen.overlayControls.push_back({ref, action["name"].toString(), action["role"] == "link"});
        action.insert("ref", ref);
        seen.actions.append(action);
        action.insert("frame", own[u"frame"]);
        action.insert("key", own[u"key"]);
        controls.append(action);
    }
    std::vector<Task<>> naming;
    for (const NestedFrame& frame : frames)
        if (refs.contains(frame.id))
            naming.push_back(nameElements(&page.tab(), {frame.session, frame.id}, refs[frame.id]));
    co_await waitAtMost(frameTimeout, allSettled(std::move(naming)));
    seen.changes = noteControls(page.tab(), previous, seen.id, controls);
    seen.elapsed = Duration(clock.elapsed());
    co_return seen;
}

Task<QJsonObject> snapshotOnce(Page page, QJsonObject options) {
    const chromium::Frame top{page.tab().session(), page.id()};
    const QJsonValue read = co_await callIn(top, "batonSnapshot", options);
    page.tab();
    co_return read.toObject();
}

template <class T, class Options>
Task<T> retryAfterNavigation(Task<T> (*read)(Page, Options), Page page, Options options) {
    for (;;) {
        try {
            co_return co_await read(page, options);
        } catch (const Error& error) {
            // A navigation has taken the document away.
            if (error.code() != ErrorCode::BrowserUnreachable || page.isOverdue())
                throw;
        }
        co_await page.nextPoll();
    }
}

} // namespace

Task<Observation> observe(Page page, Extent extent) {
    return retryAfterNavigation(observeOnce, std::move(page), extent);
}

Task<QJsonObject> snapshot(Page page, int longestText, int mostLinks) {
    return retryAfterNavigation(snapshotOnce, std::move(page),
                                json::object("longest", longestText, "links", mostLinks));
}

Task<Dismissal> dismiss(Page page, QStringList labels, Extent extent) {
    const Observation before = co_await observe(page, extent);
    std::optional<OverlayControl> control = choose(before.overlayControls, labels);
    if (!control)
        co_return Dismissal{std::nullopt, before};

    const Locator target{By::Ref, control->ref};
    const Element element = co_await find(page, target);
    co_await click(page.withTimeout(clickTimeout), target);
    for (const Page fading = page.withTimeout(fadeTimeout); control;) {
        const QJsonValue stays = co_await orUndefined(element.call("batonActions.isInReach"));
        if (!stays.toBool())
            break;
        if (fading.isOverdue())
            control.reset();
        co_await page.nextPoll();
    }
    const Observation after = co_await observe(page.withTimeout(page.timeout()), extent);
    co_return Dismissal{control, after};
}

} // namespace baton::drive
