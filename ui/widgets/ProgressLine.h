#pragma once

#include "ui/widgets/Labels.h"

#include <QProgressBar>
#include <QTimer>

namespace baton::ui {

/// Something that the person is waiting for. While it exists, the `ProgressLine` shows it.
class ProgressEntry {
public:
    explicit ProgressEntry(QString what);
    ~ProgressEntry();
    Q_DISABLE_COPY_MOVE(ProgressEntry)

    /// From 0 to 1. Until then, the bar only moves to and fro.
    void setShare(double share);

private:
    friend class ProgressLine;
    QString what_;
    std::optional<double> share_;
};

/// Names the newest `ProgressEntry`, beside a bar. Short work passes unseen. The application has one.
class ProgressLine : public QWidget {
public:
    ProgressLine();

private:
    friend class ProgressEntry;
    void refresh();

    QLabel* what_ = makeLabel({}, "quiet");
    QProgressBar* bar_ = new QProgressBar;
    QTimer showDelay_;
};

} // namespace baton::ui
