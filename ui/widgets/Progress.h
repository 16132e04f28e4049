#pragma once

#include "ui/widgets/Widgets.h"

#include <QProgressBar>
#include <QTimer>

namespace baton::ui {

/// Something that the person is waiting for. While it exists, the `ProgressLine` shows it.
class Work {
public:
    explicit Work(QString what);
    ~Work();
    Q_DISABLE_COPY_MOVE(Work)

    /// From 0 to 1. Until then, the bar only moves to and fro.
    void setShare(double share);

private:
    friend class ProgressLine;
    QString what_;
    std::optional<double> share_;
};

/// Names the newest `Work`, beside a bar. Short work passes unseen. The application has one.
class ProgressLine : public QWidget {
public:
    ProgressLine();

private:
    friend class Work;
    void refresh();

    QLabel* what_ = makeLabel({}, "quiet");
    QProgressBar* bar_ = new QProgressBar;
    QTimer patience_;
};

} // namespace baton::ui
