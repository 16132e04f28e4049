#include "ui/live/LiveView.h"

#include "ui/live/Cursors.h"
#include "ui/live/KeyTranslation.h"
#include "ui/theme/Colours.h"

#include <QApplication>
#include <QPainter>
#include <QScrollBar>

namespace baton::ui {
namespace {

using protocol::Button;
using protocol::MouseAction;

Button buttonOf(Qt::MouseButton button) {
    switch (button) {
    case Qt::LeftButton: return Button::Left;
    case Qt::RightButton: return Button::Right;
    case Qt::MiddleButton: return Button::Middle;
    case Qt::BackButton: return Button::Back;
    case Qt::ForwardButton: return Button::Forward;
    default: return Button::None;
    }
}

/// In CSS pixels. Chromium scrolls 120 of them for a wheel's notch, which is 120 of Qt's angle units.
QPointF scrollOf(const QWheelEvent& event) {
    // On X11 a touchpad's pixels depend on its driver, and its angle is just as fine.
    const bool inPixels = !event.pixelDelta().isNull() && QGuiApplication::platformName() != u"xcb";
    const QPoint delta = -(inPixels ? event.pixelDelta() : event.angleDelta());
    return event.modifiers().testFlag(Qt::ShiftModifier) && delta.x() == 0 ? delta.transposed() : delta;
}

} // namespace

LiveView::LiveView() {
    setObjectName("liveView");
    setAccessibleName(tr("Live page"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    // Dead keys reach a widget only through the input method.
    setAttribute(Qt::WA_InputMethodEnabled);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
}

void LiveView::setPicture(Rendered picture) {
    const bool sameLayout = picture.size == picture_.size && picture.pageSize == picture_.pageSize;
    const bool follows = picture.number == picture_.number + 1;
    picture_ = std::move(picture);
    if (!sameLayout || picture_.image.isNull())
        return measure();
    const QRectF area = mapping().area();
    const double scale = area.height() / picture_.image.height();
    const QRectF changed = follows ? picture_.changed : picture_.image.rect();
    viewport()->update(
        QRectF(area.topLeft() + changed.topLeft() * scale, changed.size() * scale).toAlignedRect());
}

ViewMapping LiveView::mapping() const {
    return {viewport_,
            picture_.size,
            picture_.pageSize,
            {horizontalScrollBar()->value(), verticalScrollBar()->value()}};
}

void LiveView::setOverlayText(const QString& text) {
    if (std::exchange(overlayText_, text) == text)
        return;
    setAccessibleDescription(text);
    viewport()->update();
}

QRect LiveView::place(const protocol::Box& box) const {
    if (picture_.image.isNull())
        return {rect().center(), QSize(1, 1)};
    const QRectF area = mapping().area();
    const double scale = area.width() / picture_.pageSize.width();
    return QRectF(area.topLeft() + QPointF(box.x, box.y) * scale, QSizeF(box.width, box.height) * scale)
        .toRect();
}

void LiveView::follow(const protocol::Hint& hint) {
    if (interactive_ && !hint.cursor.isEmpty())
        viewport()->setCursor(cursorFor(hint.cursor));
    if (hint.caret) {
        caret_ = *hint.caret;
        updateMicroFocus(Qt::ImCursorRectangle);
    }
}

void LiveView::setInteractive(bool interactive) {
    if (std::exchange(interactive_, interactive) == interactive)
        return;
    // The page keeps Tab, so Tab must not lead into it: what lies beyond would be out of reach.
    setFocusPolicy(interactive ? Qt::ClickFocus : Qt::StrongFocus);
    viewport()->unsetCursor();
    viewport()->update();
}

void LiveView::setZoom(Zoom zoom) {
    viewport_.zoom = zoom;
    measure();
}

void LiveView::tap(protocol::Key key) {
    for (const bool down : {true, false}) {
        key.down = down;
        send(key);
    }
}

void LiveView::paintEvent(QPaintEvent* event) {
    // Qt 6.4 has no event for a move to a screen of another scale.
    if (viewport_.pixelRatio != devicePixelRatioF())
        QMetaObject::invokeMethod(this, &LiveView::measure, Qt::QueuedConnection);

    QPainter painter(viewport());
    const QRectF area = picture_.image.isNull() ? QRectF() : mapping().area();
    if (!area.contains(event->rect()))
        painter.fillRect(event->rect(), colour(Colour::Stage));
    if (!area.isNull()) {
        if (interactive_ || hasFocus()) {
            const Colour focused = interactive_ ? Colour::ControlFrame : Colour::OnStage;
            painter.setPen(QPen(colour(hasFocus() ? focused : Colour::Quiet), 2, Qt::SolidLine, Qt::SquareCap,
                                Qt::MiterJoin));
            painter.drawRect(area.adjusted(-1, -1, 1, 1));
        }
        painter.drawImage(area, picture_.image);
    }
    if (overlayText_.isEmpty())
        return;
    painter.setOpacity(0.88);
    painter.fillRect(viewport()->rect(), colour(Colour::Stage));
    painter.setOpacity(1);
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.2);
    painter.setFont(large);
    painter.setPen(colour(Colour::OnStage));
    painter.drawText(viewport()->rect().adjusted(48, 0, -48, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     overlayText_);
}

void LiveView::resizeEvent(QResizeEvent* /*event*/) {
    measure();
}

bool LiveView::focusNextPrevChild(bool next) {
    return !interactive_ && QAbstractScrollArea::focusNextPrevChild(next);
}

void LiveView::focusInEvent(QFocusEvent* /*event*/) {
    viewport()->update();
}

void LiveView::focusOutEvent(QFocusEvent* /*event*/) {
    // The releases will go to whatever has the focus now.
    send(protocol::ReleaseAll());
    composing_ = false;
    viewport()->update();
}

void LiveView::keyPressEvent(QKeyEvent* event) {
    const protocol::Key key = translateKey(*event);
    send(key);
    if (const auto action = editOf(key); action && interactive_)
        emit editWanted(*action);
}

void LiveView::keyReleaseEvent(QKeyEvent* event) {
    // A browser repeats only the press.
    if (!event->isAutoRepeat())
        send(translateKey(*event));
}

void LiveView::inputMethodEvent(QInputMethodEvent* event) {
    const QString& text = event->commitString();
    const QString& draft = event->preeditString();
    const bool wasComposing = std::exchange(composing_, !draft.isEmpty());
    // One character goes as a key, for the fields that listen to keys alone.
    if (text.size() == 1 && !wasComposing)
        tap({.key = text, .text = text});
    else if (!text.isEmpty())
        send(protocol::Text{text});

    protocol::Compose compose{draft, static_cast<int>(draft.size())};
    for (const auto& attribute : event->attributes())
        if (attribute.type == QInputMethodEvent::Cursor)
            compose.caret = attribute.start;
    if (composing_ || (wasComposing && text.isEmpty()))
        send(compose);
}

QVariant LiveView::inputMethodQuery(Qt::InputMethodQuery query) const {
    // Any field of the page may be a password, which an input method must not learn.
    if (query == Qt::ImHints)
        return static_cast<int>(Qt::ImhSensitiveData | Qt::ImhNoPredictiveText);
    if (query == Qt::ImCursorRectangle)
        return place(caret_);
    return QAbstractScrollArea::inputMethodQuery(query);
}

void LiveView::mousePressEvent(QMouseEvent* event) {
    if (!isOnPicture(event->position()))
        return;
    if (!interactive_)
        emit clickedWhileWatching();
    clicks_.press(event->button(), event->position(), Duration(event->timestamp()),
                  Duration(QApplication::doubleClickInterval()));
    sendMouse(MouseAction::Press, *event);
}

void LiveView::mouseReleaseEvent(QMouseEvent* event) {
    sendMouse(MouseAction::Release, *event);
}

void LiveView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton || isOnPicture(event->position()))
        sendMouse(MouseAction::Move, *event);
}

void LiveView::wheelEvent(QWheelEvent* event) {
    if (!interactive_)
        return QAbstractScrollArea::wheelEvent(event);
    const QPointF scroll = scrollOf(*event);
    if (isOnPicture(event->position()) && !scroll.isNull())
        send(protocol::Wheel{mapping().aimAt(event->position()), scroll.x(), scroll.y(),
                             translateModifiers(event->modifiers())});
}

void LiveView::send(const protocol::Input& event) {
    if (interactive_)
        emit input(event);
}

void LiveView::sendMouse(MouseAction action, const QMouseEvent& event) {
    send(protocol::Mouse{action,
                         picture_.image.isNull() ? protocol::Aim() : mapping().aimAt(event.position()),
                         buttonOf(event.button()), clicks_.count(), translateModifiers(event.modifiers())});
}

bool LiveView::isOnPicture(QPointF position) const {
    return !picture_.image.isNull() && overlayText_.isEmpty() && mapping().area().contains(position);
}

void LiveView::measure() {
    viewport_.size = viewport()->size();
    viewport_.pixelRatio = devicePixelRatioF();
    QSize overflow(0, 0);
    if (!picture_.image.isNull() && viewport_.zoom == Zoom::ActualSize)
        overflow = mapping().area().size().toSize() + 2 * QSize(ViewMapping::margin, ViewMapping::margin) -
                   viewport_.size;
    horizontalScrollBar()->setRange(0, std::max(0, overflow.width()));
    verticalScrollBar()->setRange(0, std::max(0, overflow.height()));
    horizontalScrollBar()->setPageStep(viewport_.size.width());
    verticalScrollBar()->setPageStep(viewport_.size.height());
    viewport()->update();
    emit viewportChanged(viewport_);
}

} // namespace baton::ui
