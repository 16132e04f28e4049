#pragma once

#include <QDate>
#include <QJsonArray>
#include <QWidget>

namespace baton::ui {

/// A bar for each day, with the timeouts on top of the completed. Over a long period a bar has several days.
class DayChart : public QWidget {
    Q_OBJECT

public:
    DayChart();

    /// From `first`, or else from the first of `days`, up to today.
    void present(const QJsonArray& days, QDate first);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    struct Bar {
        QDate day;
        int completed = 0;
        int timedOut = 0;
    };

    QString describe(const Bar& bar) const;

    std::vector<Bar> bars_;
    int daysPerBar_ = 1;
};

} // namespace baton::ui
