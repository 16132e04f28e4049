#pragma once

#include "core/protocol/Tools.h"

#include <QFrame>

class QLabel;
class QLineEdit;

namespace baton::ui {

/// Above the page: searches it as the operator types. While it is open, it takes F3 and Esc from the whole of
/// its parent, the page included.
class FindBar : public QFrame {
    Q_OBJECT

public:
    /// `view` gets the focus back. `pane` must become the parent.
    FindBar(QWidget* view, QWidget* pane);

    void open();
    /// Hides the bar, and asks nothing of the page.
    void putAway();
    /// The next request's page must not be searched for what was typed for this one.
    void forget();
    /// Nothing stands for a page that has not been searched.
    void setMatches(const std::optional<protocol::Matches>& matches);

signals:
    void wanted(const baton::protocol::FindText& search);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void search(bool backwards);
    void finish();

    QWidget* view_;
    QLineEdit* text_;
    QLabel* count_;
};

} // namespace baton::ui
