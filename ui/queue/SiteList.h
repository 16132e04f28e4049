#pragma once

#include <QListWidget>

namespace baton::ui {

/// The sites that a login would hold, each with a tick. It is as high as its rows, up to a few.
class SiteList : public QListWidget {
    Q_OBJECT

public:
    SiteList();

    /// A site stays unticked when the list changes around it.
    void setSites(const std::vector<QString>& sites);
    void setLeftOut(const std::vector<QString>& sites);
    const std::vector<QString>& leftOut() const { return leftOut_; }

signals:
    /// Emitted only for the operator's own changes.
    void ticksChanged();

private:
    void fill();

    std::vector<QString> sites_;
    std::vector<QString> leftOut_;
};

} // namespace baton::ui
