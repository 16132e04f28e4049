#include "core/chromium/browser/ContextHistory.h"

#include "core/net/Domains.h"
#include "core/net/Urls.h"

namespace baton::chromium {
namespace {

QString schemeAndSiteOf(const QString& origin) {
    return origin.section(':', 0, 0) + ' ' + loginSiteOf(origin);
}

} // namespace

QString StoragePlace::key() const {
    return topOrigin.isEmpty() ? origin : origin + ' ' + schemeAndSiteOf(topOrigin);
}

void ContextHistory::notePlace(const StoragePlace& place) {
    if (!place.origin.isEmpty() && keys_.insert(place.key()).second)
        places_ << place;
}

void ContextHistory::noteVisit(const QString& origin, const QString& tabUrl, bool isRemote) {
    const QString top = webOriginOf(tabUrl);
    notePlace({origin, top.isEmpty() || isSameSite(origin, top) ? QString() : top});
    // A frame of the tab's own site is most likely remote because it is inside another site's.
    if (isRemote)
        notePlace({origin, top});
    noteSites({loginSiteOf(origin)});
}

void ContextHistory::noteSites(const QStringList& sites) {
    sites_ = joined(sites_, sites);
}

bool isSameSite(const QString& origin, const QString& other) {
    return schemeAndSiteOf(origin) == schemeAndSiteOf(other);
}

} // namespace baton::chromium
