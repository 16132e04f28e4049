#include "ui/prompts/DatePicker.h"

#include "ui/theme/Icons.h"
#include "ui/widgets/BoxLayout.h"
#include "ui/widgets/Buttons.h"

#include <QCalendarWidget>
#include <QKeyEvent>
#include <QTextCharFormat>

namespace baton::ui {

QDateTime readFieldValue(const QString& type, const QString& value) {
    if (value.isEmpty())
        return {};
    if (type == u"week") {
        // The first week is the one that has the 4th of January.
        const QDate fourth(value.section("-W", 0, 0).toInt(), 1, 4);
        return fourth.addDays(7LL * (value.section("-W", 1).toInt() - 1) + 1 - fourth.dayOfWeek())
            .startOfDay(Qt::UTC);
    }
    const QString whole = type == u"time"    ? "2000-01-01T" + value
                          : type == u"month" ? value + "-01T00:00"
                          : type == u"date"  ? value + "T00:00"
                                             : value;
    return QDateTime::fromString(whole + 'Z', Qt::ISODate);
}

QString writeFieldValue(const QString& type, const QDateTime& moment) {
    if (type == u"week") {
        int year = 0;
        const int week = moment.date().weekNumber(&year);
        return QString::asprintf("%04d-W%02d", year, week);
    }
    const QString date = moment.date().toString(Qt::ISODate);
    const QString time = moment.time().toString(Qt::ISODate).left(moment.time().second() == 0 ? 5 : 8);
    return type == u"time"    ? time
           : type == u"month" ? date.left(7)
           : type == u"date"  ? date
                              : date + 'T' + time;
}

DatePicker::DatePicker(const protocol::Prompt& prompt) : type_(prompt.variety) {
    const bool hasDate = type_ != u"time";
    const bool hasTime = type_.contains(u"time");
    const QDateTime given = readFieldValue(type_, prompt.value);
    const QDateTime today(hasDate ? QDate::currentDate() : QDate(2000, 1, 1),
                          {hasTime ? QTime::currentTime().hour() : 0, 0}, Qt::UTC);
    const QString date = type_ == u"month" ? "yyyy-MM" : hasDate ? "yyyy-MM-dd " : "";
    const QString time = given.time().second() > 0 ? "HH:mm:ss" : hasTime ? "HH:mm" : "";

    field_->setObjectName("dateField");
    field_->setAccessibleName(hasDate ? tr("Date") : tr("Time"));
    field_->setTimeSpec(Qt::UTC);
    field_->setButtonSymbols(QAbstractSpinBox::NoButtons);
    const QDateTime earliest = readFieldValue(type_, prompt.min);
    const QDateTime latest = readFieldValue(type_, prompt.max);
    // A time's range may run over midnight, which the page then checks.
    if (!earliest.isValid() || !latest.isValid() || earliest <= latest) {
        field_->setMinimumDateTime(earliest);
        field_->setMaximumDateTime(latest);
    }
    field_->setDateTime(given.isValid() ? given : today);
    field_->setDisplayFormat((date + time).trimmed());

    auto* calendar = new QCalendarWidget;
    calendar->setDateRange(field_->minimumDate(), field_->maximumDate());
    calendar->setSelectedDate(field_->date());
    calendar->setVerticalHeaderFormat(type_ == u"week" ? QCalendarWidget::ISOWeekNumbers
                                                       : QCalendarWidget::NoVerticalHeader);
    for (const auto day : {Qt::Saturday, Qt::Sunday})
        calendar->setWeekdayTextFormat(day, {});
    for (const auto& [name, arrow] :
         {std::pair("qt_calendar_prevmonth", "back"), std::pair("qt_calendar_nextmonth", "forward")})
        if (auto* button = calendar->findChild<QAbstractButton*>(name))
            button->setIcon(lineIcon(arrow));
    connect(field_, &QDateTimeEdit::dateChanged, calendar, &QCalendarWidget::setSelectedDate);
    connect(calendar, &QCalendarWidget::selectionChanged, this, [this, calendar] {
        if (calendar->selectedDate() != field_->date())
            field_->setDate(calendar->selectedDate());
    });
    connect(calendar, hasTime ? &QCalendarWidget::activated : &QCalendarWidget::clicked, this,
            &DatePicker::accept);

    QPushButton* clear = makeButton("clearDate", tr("Clear"));
    QPushButton* done = makeButton("chooseDate", tr("OK"), "primary");
    connect(clear, &QPushButton::clicked, this, [this] { emit answered({.accept = true}); });
    connect(done, &QPushButton::clicked, this, &DatePicker::accept);
    auto* row = new QWidget;
    layOut(row, Qt::Horizontal, {}, 6, {field_, clear, done})->setStretch(0, 1);
    layOut(this, Qt::Vertical, {6, 6, 6, 6}, 8, {row, calendar});
    calendar->setVisible(hasDate);
    setFocusProxy(field_);
}

void DatePicker::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        accept();
    else
        QWidget::keyPressEvent(event);
}

void DatePicker::accept() {
    field_->interpretText();
    emit answered({.accept = true, .text = writeFieldValue(type_, field_->dateTime())});
}

} // namespace baton::ui
