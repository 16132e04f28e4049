#pragma once

#include <QJsonArray>
#include <QListWidget>

namespace baton::ui {

/// The most frequent reasons, each with a bar.
class ReasonChart : public QListWidget {
    Q_OBJECT

public:
    ReasonChart();

    void present(const QJsonArray& reasons);

signals:
    void opened(const QString& reason);

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace baton::ui
