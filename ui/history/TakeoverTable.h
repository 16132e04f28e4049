#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QTreeWidget>

namespace baton::ui {

/// Takeovers as the API lists them, the newest first.
class TakeoverTable : public QTreeWidget {
    Q_OBJECT

public:
    TakeoverTable();

    /// Replaces the rows from the top down to the last of these, and all of them if `isAll`. The selection
    /// stays.
    void present(const QJsonArray& takeovers, bool isAll);
    void append(const QJsonArray& takeovers);
    /// Empty if there is none.
    QJsonObject selected() const;

signals:
    /// Also emitted once for each `present`.
    void chosen();
    void scrolledToEnd();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// The reason keeps its room: names get only so much, and in a narrow table the times go.
    void fitColumns();
};

} // namespace baton::ui
