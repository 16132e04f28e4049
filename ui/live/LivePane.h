#pragma once

#include "core/client/BrokerLink.h"
#include "ui/live/AddressBar.h"
#include "ui/live/LiveView.h"
#include "ui/theme/Widgets.h"

namespace baton::ui {

/// A live page with its address bar. It asks for pictures only while it can be seen.
class LivePane : public QWidget {
    Q_OBJECT

public:
    explicit LivePane(client::BrokerLink& link);

    void setSubject(const protocol::Subject& subject);
    void setInteractive(bool interactive);
    void navigate(protocol::Direction direction, const QString& url = {});
    void focusAddress();
    /// Moves the keyboard from the page to `outside`, or from anywhere else into the page.
    void toggleFocus(QWidget* outside);

    LiveView& view() { return *view_; }
    /// Such as "1280 × 800, fitted"; empty with no picture.
    QString describePicture() const;

signals:
    void pictureChanged();
    void foldToggled(bool folded);
    void refused(const QString& message);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void wireControls();
    void wirePictures();
    void watch();
    void showPicture(const Rendered& picture);
    void refresh();
    QString veilText() const;

    client::BrokerLink& link_;
    protocol::Subject subject_;
    /// 0 while nothing is watched.
    int viewNumber_ = 0;
    bool onScreen_ = false;
    bool interactive_ = false;
    protocol::PageState page_;
    /// Runs from asking for a view until its first picture is overdue.
    QTimer patience_;
    FrameDecoder decoder_;

    QPushButton* back_ = makeIconButton("back", tr("Back"));
    QPushButton* forward_ = makeIconButton("forward", tr("Forward"));
    QPushButton* reload_ = makeIconButton("reload", tr("Reload (Ctrl+R)"));
    AddressBar* address_ = new AddressBar;
    QPushButton* actualSize_ = makeButton("actualSize", tr("1:1"), "icon");
    QPushButton* fold_ = makeIconButton("fold", tr("Fold the side panels away"));
    LiveView* view_ = new LiveView;
};

} // namespace baton::ui
