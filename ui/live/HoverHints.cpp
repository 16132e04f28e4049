#include "ui/live/HoverHints.h"

#include "core/types/Limits.h"
#include "ui/live/AddressBar.h"
#include "ui/widgets/Labels.h"

#include <QAbstractScrollArea>
#include <QHelpEvent>
#include <QMouseEvent>
#include <QToolTip>

namespace baton::ui {

QString elideAddress(const QString& url, const QFontMetrics& metrics, int width) {
    const AddressParts parts = AddressParts::of(url.simplified());
    const QString more = parts.rest.isEmpty() ? QString() : QString("…");
    for (const QString& start : {parts.scheme + parts.host, parts.host}) {
        if (metrics.horizontalAdvance(start + more) <= width)
            return start +
                   metrics.elidedText(parts.rest, Qt::ElideRight, width - metrics.horizontalAdvance(start));
    }
    return metrics.elidedText(parts.host, Qt::ElideLeft, width);
}

HoverHints::HoverHints(QAbstractScrollArea* view)
    : viewport_(view->viewport()), corner_(makeLabel({}, "card")) {
    corner_->setObjectName("linkTarget");
    corner_->setParent(view);
    corner_->setAttribute(Qt::WA_TransparentForMouseEvents);
    corner_->setMargin(4);
    corner_->hide();
    view->installEventFilter(this);
    viewport_->installEventFilter(this);
}

void HoverHints::follow(const protocol::Hint& hint) {
    constexpr int longestTooltip = 1024;
    if (hint.tooltip) {
        tooltip_ = hint.tooltip->left(longestTooltip).trimmed();
        showTooltip();
    }
    if (hint.link) {
        link_ = hint.link->left(limits::url);
        showLink();
    }
}

bool HoverHints::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (watched != viewport_ && type != QEvent::KeyPress)
        return false;
    switch (type) {
    case QEvent::ToolTip:
        pointer_ = static_cast<QHelpEvent*>(event)->pos();
        isResting_ = true;
        showTooltip();
        return true;
    case QEvent::MouseMove:
        pointer_ = static_cast<QMouseEvent*>(event)->position().toPoint();
        isResting_ = false;
        showLink();
        break;
    case QEvent::Leave:
        pointer_.reset();
        showLink();
        [[fallthrough]];
    case QEvent::MouseButtonPress:
    case QEvent::Wheel:
    case QEvent::KeyPress:
        isResting_ = false;
        showTooltip();
        break;
    case QEvent::Resize: showLink(); break;
    default: break;
    }
    return false;
}

void HoverHints::showTooltip() {
    const bool wasShown = std::exchange(showsTooltip_, isResting_ && pointer_ && !tooltip_.isEmpty());
    if (showsTooltip_)
        QToolTip::showText(viewport_->mapToGlobal(*pointer_), plainTooltip(tooltip_), viewport_);
    else if (wasShown)
        QToolTip::hideText();
}

void HoverHints::showLink() {
    if (link_.isEmpty() || !pointer_)
        return corner_->hide();
    constexpr int gap = 4;
    const QRect room = viewport_->geometry().adjusted(gap, gap, -gap, -gap);
    corner_->setText(elideAddress(link_, corner_->fontMetrics(), room.width() * 2 / 3));
    corner_->ensurePolished();
    QRect area(QPoint(), corner_->sizeHint());
    area.moveBottomLeft(room.bottomLeft());
    // It must not cover the link that it describes.
    if (area.adjusted(-20, -20, 20, 20).contains(*pointer_))
        area.moveTop(room.top());
    corner_->setGeometry(area);
    corner_->show();
}

} // namespace baton::ui
