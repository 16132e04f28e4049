#pragma once

#include "core/protocol/Prompts.h"

#include <QDateTimeEdit>

namespace baton::ui {

/// These convert between the values of HTML's date, time, datetime-local, month and week fields and a moment
/// in UTC, which has no gaps in its days. Reading gives an invalid moment for anything else.
QDateTime readFieldValue(const QString& type, const QString& value);
QString writeFieldValue(const QString& type, const QDateTime& moment);

/// A calendar, with a field to type in.
class DatePicker : public QWidget {
    Q_OBJECT

public:
    explicit DatePicker(const protocol::Prompt& prompt);

signals:
    void answered(const baton::protocol::Answer& answer);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void accept();

    QString type_;
    QDateTimeEdit* field_ = new QDateTimeEdit;
};

} // namespace baton::ui
