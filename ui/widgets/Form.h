#pragma once

#include "core/async/Task.h"
#include "ui/widgets/Widgets.h"

#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>

namespace baton::ui {

/// Labelled fields.
class FormRows : public QWidget {
public:
    FormRows();

    /// Names it for screen readers and tests too.
    template <class Field>
    Field* add(const QString& name, const QString& label, Field* field) {
        field->setObjectName(name);
        field->setAccessibleName(label);
        rows_->addRow(label, field);
        return field;
    }
    void addHeading(const QString& text);
    void addNote(const QString& text);
    QFormLayout& rows() { return *rows_; }

private:
    QFormLayout* rows_ = new QFormLayout(this);
};

/// A dialog of labelled fields, with a line that says how its last action went. It deletes itself when
/// closed.
class Form : public QDialog {
public:
    Form(QWidget* parent, const QString& name, const QString& title);

    template <class Field>
    Field* add(const QString& name, const QString& label, Field* field) {
        return fields_->add(name, label, field);
    }
    QFormLayout& rows() { return fields_->rows(); }
    /// For `finish`.
    QPushButton* makeClose();
    /// Adds the line and the buttons, then opens it. A null stands for a stretch, and the last is the
    /// default.
    void finish(const QList<QWidget*>& buttons);

    void tell(Tone tone, const QString& text);
    /// Disables the buttons while the work runs, and tells its failure.
    Task<> attempt(Task<> work);

private:
    FormRows* fields_ = new FormRows;
    QLabel* news_ = makeLabel();
    QWidget* buttons_ = new QWidget;
};

} // namespace baton::ui
