#pragma once

#include "core/chromium/cdp/Connection.h"

namespace baton::chromium {
class Browser;
}

namespace baton::assist {

/// Hears of every download of a browser, on a session of its own. Unlike a tab's events, these name the
/// file's path and outlast a popup that closes at once. No agent's choice of a folder is touched.
class DownloadEvents : public QObject {
    Q_OBJECT

public:
    /// The browser's one object, which it owns.
    static DownloadEvents& of(chromium::Browser& browser);

    /// Ends once the events come. It fails in a browser that refuses them.
    Task<> start();
    /// Chromium asks where to save each download of a context that an agent has made, unless the agent has
    /// said so, and nobody could answer. While the lease lives, such downloads go to a started browser's
    /// folder.
    [[nodiscard]] Lease allowIn(const QString& contextId);

signals:
    void heard(const baton::cdp::Message& event);

private:
    explicit DownloadEvents(chromium::Browser& browser);

    Task<> connectSession();
    Task<> setBehaviour(QString contextId, QString behaviour);

    chromium::Browser& browser_;
    bool isStarted_ = false;
    Deferred<> connected_;
    cdp::Session session_{nullptr};

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
