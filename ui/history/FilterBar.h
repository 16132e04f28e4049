#pragma once

#include "ui/widgets/Buttons.h"

#include <QComboBox>
#include <QDate>
#include <QJsonObject>
#include <QLineEdit>
#include <QTimer>

namespace baton::ui {

/// Which part of the history is on show.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    explicit FilterBar(const QList<QWidget*>& actions);

    /// For the history routes, with its `?`.
    QString query() const;
    /// Null for all time.
    QDate firstDay() const;
    /// Adds the agents and operators that the figures name to those on offer.
    void offer(const QJsonObject& figures);
    /// All of one session's history, and nothing else.
    void showSession(const QString& id);
    void showTakeover(const QString& id);

signals:
    void changed();

private:
    void showOnly(const QString& sessionId, const QString& text);
    QComboBox* period_;
    QComboBox* outcome_;
    QComboBox* agent_;
    QComboBox* operator_;
    QString sessionId_;
    QPushButton* session_ = makeButton("sessionFilter", {}, "tab");
    QLineEdit* search_ = new QLineEdit;
    QTimer typing_;
};

} // namespace baton::ui
