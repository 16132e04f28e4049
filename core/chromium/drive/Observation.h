#pragma once

#include "core/chromium/drive/Page.h"

#include <QJsonArray>
#include <QJsonObject>

namespace baton::drive {

enum class Wall { None, Captcha, Code, Login, Consent };
constexpr auto namesOf(Wall /*tag*/) {
    return std::array{"none", "captcha", "code", "login", "consent"};
}

/// A control of a banner or a dialog that is no part of a CAPTCHA.
struct OverlayControl {
    QString ref;
    QString name;
    bool isLink = false;
};

struct Observation {
    QString id;
    QString title;
    QString text;
    /// resources/scripts/observe.js makes these, and the broker only passes them on.
    QJsonArray actions;
    QJsonArray overlays;
    Wall wall = Wall::None;
    /// The field that a code would go in.
    QString codeRef;
    std::vector<OverlayControl> overlayControls;
    /// How the actions differ from those of the last observation. Null if there was none since a navigation.
    QJsonValue changes;
    /// Counts the page's controls, listed or not.
    int total = 0;
    Duration elapsed{};
};

/// Which controls an observation lists.
struct Extent {
    int cap = 0;
    bool viewportOnly = false;
};

/// Makes the refs of the last observation expire.
Task<Observation> observe(Page page, Extent extent);

/// `{title, text, markdown, links, meta}` of the main frame, as resources/scripts/snapshot.js makes them.
Task<QJsonObject> snapshot(Page page, int longestText, int mostLinks);

struct Dismissal {
    /// The control that was clicked. Nothing if there was none, or if it is still there.
    std::optional<OverlayControl> used;
    Observation after;
};

/// Clicks at most once, on a name that starts with one of the labels. The earlier label wins.
Task<Dismissal> dismiss(Page page, QStringList labels, Extent extent);

} // namespace baton::drive
