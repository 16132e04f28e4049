#pragma once

#include "core/async/Task.h"
#include "core/protocol/Commands.h"
#include "ui/live/Handovers.h"
#include "ui/live/HoverHints.h"

#include <QHash>

class QPushButton;

namespace baton::ui {

class FindBar;
class LiveView;

/// What an operator expects of a browser around the page: finding, zooming, printing, downloads, images and
/// hover hints. None of it does anything unless the operator is in control of the page that is shown.
class BrowserControls : public QObject {
    Q_OBJECT

public:
    /// `pane` lays the widgets out, and so owns them.
    BrowserControls(client::BrokerLink& link, LiveView* view, QWidget* pane);

    QWidget* findBar() const;
    QWidget* fileBar();
    QWidget* zoomButton() const;

    /// `view` is 0 while nothing is watched.
    void setView(const protocol::Subject& subject, int view);
    void setInControl(bool inControl);
    /// The takeover has been let go, and its files and zoom with it.
    void endControl();

    void find();
    void zoom(protocol::ZoomStep step);
    void print();
    /// The operator has accepted a page's own wish to print.
    void expectPdf();
    void openTab(const QString& url);
    /// The image that was under the context menu.
    void takeImage(bool forClipboard);

signals:
    void unsavedFilesChanged(const QStringList& names);
    void notice(baton::ui::Tone tone, const QString& text);

private:
    void follow(const protocol::Hint& hint);
    void followPage(const protocol::PageState& page);
    void refresh();
    /// Shows a refusal as a notice.
    void use(const protocol::Command& command);
    Task<> send(protocol::Command command);

    client::BrokerLink& link_;
    protocol::Subject subject_;
    QString url_;
    int view_ = 0;
    /// The views from this one on have shown the takeover's tabs. A download may come from one that has just
    /// closed.
    std::optional<int> firstView_;
    bool inControl_ = false;
    /// In percent, by tab.
    QHash<QString, int> zooms_;
    FindBar* findBar_;
    QPushButton* zoom_;
    HoverHints hover_;
    Handovers handovers_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::ui
