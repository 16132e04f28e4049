#pragma once

#include "core/base/Workers.h"
#include "core/broker/Queue.h"
#include "core/history/Figures.h"
#include "core/history/GuideStore.h"
#include "core/history/Retention.h"
#include "core/takeover/Principal.h"

namespace baton::broker {

/// The history, as far as a token may see it, and the guides that come of it. Searches run on threads of
/// their own, so that none stalls a live view.
class Archive : public QObject {
    Q_OBJECT

public:
    Archive(history::Database& database, history::Audit& audit, const Queue& queue, const Settings& settings,
            Clock clock);

    Task<history::TakeoverPage> list(Principal who, history::TakeoverFilter filter);
    Task<history::Figures> figures(Principal who, history::TakeoverFilter filter, QTimeZone zone);

    /// Answers the searches that are under way, and refuses later ones.
    void close() { readers_.close(); }

    const history::GuideStore& guides() const { return guides_; }
    void putGuide(const Principal& who, Guide guide);
    void removeGuide(const Principal& who, const QString& reason);

signals:
    void guidesChanged();

private:
    QString path_;
    history::Audit& audit_;
    const Queue& queue_;
    history::GuideStore guides_;
    history::Retention retention_;
    Workers readers_;
};

} // namespace baton::broker
