#pragma once

#include "core/async/Workers.h"
#include "core/broker/Queue.h"
#include "core/store/sqlite/Statistics.h"
#include "core/store/sqlite/GuideStore.h"
#include "core/store/sqlite/Retention.h"
#include "core/takeover/Principal.h"

namespace baton::broker {

/// The history, as far as a token may see it, and the guides that come of it. Searches run on threads of
/// their own, so that none stalls a live view.
class History : public QObject {
    Q_OBJECT

public:
    History(store::Database& database, store::Audit& audit, const Queue& queue, const Settings& settings,
            Clock clock);

    Task<store::TakeoverPage> list(Principal who, store::TakeoverFilter filter);
    Task<store::Statistics> figures(Principal who, store::TakeoverFilter filter, QTimeZone zone);

    /// Answers the searches that are under way, and refuses later ones.
    void close() { readers_.close(); }

    const store::GuideStore& guides() const { return guides_; }
    void putGuide(const Principal& who, Guide guide);
    void removeGuide(const Principal& who, const QString& reason);

signals:
    void guidesChanged();

private:
    QString path_;
    store::Audit& audit_;
    const Queue& queue_;
    store::GuideStore guides_;
    store::Retention retention_;
    Workers readers_;
};

} // namespace baton::broker
