#pragma once

#include "core/protocol/Events.h"

#include <QObject>
#include <QPoint>

class QAbstractScrollArea;
class QFontMetrics;
class QLabel;

namespace baton::ui {

/// An address that fits `width`. It loses its end first, then its scheme, and last the start of its host.
QString elideAddress(const QString& url, const QFontMetrics& metrics, int width);

/// What a browser shows about the element under the pointer: its tooltip, and a link's target in a corner.
class HoverHints : public QObject {
public:
    explicit HoverHints(QAbstractScrollArea* view);

    void follow(const protocol::Hint& hint);
    void clear() { follow({.tooltip = QString(), .link = QString()}); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showTooltip();
    void showLink();

    QWidget* viewport_;
    QLabel* corner_;
    QString tooltip_;
    QString link_;
    /// In the viewport. Empty while the pointer is outside it.
    std::optional<QPoint> pointer_;
    /// The pointer has been still for as long as a tooltip waits.
    bool isResting_ = false;
    bool showsTooltip_ = false;
};

} // namespace baton::ui
