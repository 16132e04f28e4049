#include "ui/widgets/Questions.h"

#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>

namespace baton::ui {

void askForText(QWidget* parent, const QString& action, const QString& question, const QString& suggestion,
                const std::function<void(const QString&)>& answered) {
    auto* dialog = new QInputDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(action);
    dialog->setLabelText(question);
    dialog->setTextValue(suggestion);
    dialog->setOkButtonText(action);
    dialog->resize(480, dialog->sizeHint().height());
    QObject::connect(dialog, &QInputDialog::textValueSelected, parent,
                     [answered](const QString& text) { answered(text.trimmed()); });
    dialog->open();
}

void confirm(QWidget* parent, const QString& action, const QString& question,
             const std::function<void()>& confirmed) {
    auto* box = new QMessageBox(parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle(action);
    box->setTextFormat(Qt::PlainText);
    box->setText(question);
    box->setDefaultButton(box->addButton(QMessageBox::Cancel));
    QObject::connect(box->addButton(action, QMessageBox::DestructiveRole), &QPushButton::clicked, parent,
                     confirmed);
    box->open();
}

} // namespace baton::ui
