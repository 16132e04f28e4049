#pragma once

#include "core/protocol/Events.h"

#include <QTabBar>

namespace baton::ui {

/// A page's title, or else its site.
QString labelOf(const protocol::PageView& page);

/// The tabs of a takeover's context. It shows only when there are several.
class TabStrip : public QTabBar {
    Q_OBJECT

public:
    TabStrip();

    /// The agent's own tab has no close button.
    void present(const protocol::PageState& state, const QString& frontId);

signals:
    void wanted(const QString& id);
    void closeWanted(const QString& id);

protected:
    QSize tabSizeHint(int index) const override;

private:
    std::vector<protocol::PageView> tabs_;
};

} // namespace baton::ui
