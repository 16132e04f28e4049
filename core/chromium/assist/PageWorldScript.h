#pragma once

#include "core/chromium/tab/Tab.h"

#include <QPointer>

namespace baton::assist {

/// Runs a script in the page's own world, in every frame of a tab and in each new document, until it is
/// destroyed. The script must take itself out of the page when its part in Baton's world ends.
class PageWorldScript : public QObject {
public:
    /// Loads `scripts` from resources/scripts, and calls `function` with the name of the channel to that
    /// part.
    PageWorldScript(chromium::Tab& tab, const QStringList& scripts, const QString& function,
                    const QString& channel);
    ~PageWorldScript() override;

private:
    void install(const cdp::Session& session);
    void uninstall(const cdp::Session& session, const cdp::Answer& script, const QString& farewell) const;
    cdp::Answer add(const cdp::Session& session) const;

    QPointer<chromium::Tab> tab_;
    QString channel_;
    QString source_;
    std::vector<std::pair<cdp::Session, cdp::Answer>> installed_;
};

} // namespace baton::assist
