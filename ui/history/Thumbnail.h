#pragma once

#include <QAbstractButton>

namespace baton::ui {

/// A picture, scaled to fit. Clicking it opens it in a window.
class Thumbnail : public QAbstractButton {
    Q_OBJECT

public:
    Thumbnail();

    void setImage(const QImage& image);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void enlarge();

    QImage image_;
};

} // namespace baton::ui
