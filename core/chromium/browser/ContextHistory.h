#pragma once

#include <QStringList>

#include <set>

namespace baton::chromium {

/// Where a frame's storage is.
struct StoragePlace {
    QString origin;
    /// The tab's origin, if the frame or one above it is of another site. The frame's storage is then
    /// partitioned.
    QString topOrigin;

    /// Places that share one storage have the same key.
    QString key() const;
};

/// Where a browser context has been since Baton has had it, and what its sites have asked for.
class ContextHistory {
public:
    /// Every place that may have storage.
    const QList<StoragePlace>& places() const { return places_; }
    /// The sites that it has gone to or has been given a state of. A page that was open already does not
    /// count.
    const QStringList& sites() const { return sites_; }

    void notePlace(const StoragePlace& place);
    /// A frame of a tab at `tabUrl` has gone to `origin`. `isRemote` is as in `Tab::visited`.
    void noteVisit(const QString& origin, const QString& tabUrl, bool isRemote);
    void noteSites(const QStringList& sites);

    /// Whether an operator has allowed or blocked a permission for an origin.
    bool hasAnswered(const QString& origin, const QString& permission) const {
        return answers_.contains({origin, permission});
    }
    void noteAnswer(const QString& origin, const QString& permission) {
        answers_.emplace(origin, permission);
    }

private:
    QList<StoragePlace> places_;
    std::set<QString> keys_;
    QStringList sites_;
    std::set<std::pair<QString, QString>> answers_;
};

/// Compares sites as browsers do for storage, so the scheme counts.
bool isSameSite(const QString& origin, const QString& other);

} // namespace baton::chromium
