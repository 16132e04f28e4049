#pragma once

#include "core/chromium/display/Display.h"
#include "core/page/Picture.h"

#include <QPointer>

namespace baton::chromium {

/// Keeps a copy of one area of a window, and reads only what is drawn anew. It is of no use once the window
/// has changed its size.
class WindowReader : public QObject {
    Q_OBJECT

public:
    /// `area` is in the window's pixels. Throws if there is no memory to share with the display.
    WindowReader(Display& display, Display::Window window, const QRect& area);
    ~WindowReader() override;

    Display::Window window() const { return window_; }
    const QRect& area() const { return area_; }
    /// Null until the first `changed`.
    std::shared_ptr<const page::Pixels> pixels() const { return pixels_; }

signals:
    /// `part` is relative to the area.
    void changed(const QRect& part);
    /// The window has been drawn on, above the area.
    void changedAbove();
    void failed();

private:
    void noteDamage(Display::Window window, const QRect& damage);
    Task<> readDamage();

    QPointer<Display> display_;
    Display::Window window_;
    QRect area_;
    /// The server writes each read into this, with no padding.
    std::shared_ptr<const quint32> shared_;
    std::shared_ptr<page::Pixels> pixels_;
    // The server's ids.
    quint32 segment_;
    quint32 pixmap_;
    quint32 watch_;
    /// In the window's pixels.
    QRect unread_;
    bool isReading_ = false;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::chromium
