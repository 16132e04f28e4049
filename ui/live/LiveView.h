#pragma once

#include "core/protocol/Events.h"
#include "core/protocol/Input.h"
#include "ui/live/ClickCounter.h"
#include "ui/live/FrameDecoder.h"

#include <QAbstractScrollArea>

namespace baton::ui {

/// Shows a page's picture and, while it is interactive, turns keys and pointer into the page's input.
class LiveView : public QAbstractScrollArea {
    Q_OBJECT

public:
    LiveView();

    /// An empty picture clears the view.
    void setPicture(Rendered picture);
    const Rendered& picture() const { return picture_; }
    ViewMapping mapping() const;

    /// Says why the picture is not live, over a dimmed copy of it. Empty text removes the overlay.
    void setOverlayText(const QString& text);
    const QString& overlayText() const { return overlayText_; }
    /// Where a box of the page is, in this widget.
    QRect place(const protocol::Box& box) const;
    void follow(const protocol::Hint& hint);

    void setInteractive(bool interactive);
    bool isInteractive() const { return interactive_; }
    void setZoom(Zoom zoom);
    Zoom zoom() const { return viewport_.zoom; }

    /// Sends a press and a release of a key that the operator did not physically press.
    void tap(protocol::Key key);

signals:
    void input(const baton::protocol::Input& input);
    void viewportChanged(const baton::ui::Viewport& viewport);
    /// The operator clicked a page that is not interactive.
    void clickedWhileWatching();
    /// Emitted after the `input` of the key that asks for the action.
    void editWanted(baton::protocol::EditAction action);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void inputMethodEvent(QInputMethodEvent* event) override;
    QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override { mousePressEvent(event); }
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void send(const protocol::Input& event);
    void sendMouse(protocol::MouseAction action, const QMouseEvent& event);
    bool isOnPicture(QPointF position) const;

    void measure();

    Rendered picture_;
    Viewport viewport_;
    QString overlayText_;
    bool interactive_ = false;
    bool composing_ = false;
    protocol::Box caret_;
    ClickCounter clicks_;
};

} // namespace baton::ui
