#pragma once

#include "core/settings/Settings.h"
#include "ui/widgets/Form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSpinBox>

namespace baton::ui {

/// The console's looks and language, and the everyday settings of its own broker.
class GeneralPage : public FormRows {
    Q_OBJECT

public:
    GeneralPage(const Settings& settings, const Home& home);

    QJsonObject settings() const;

private:
    QComboBox* theme_ = new QComboBox;
    QComboBox* language_ = new QComboBox;
    QLineEdit* chromium_ = new QLineEdit;
    QSpinBox* quality_ = new QSpinBox;
    QSpinBox* historyDays_ = new QSpinBox;
    QCheckBox* pictures_ = new QCheckBox(tr("Keep a picture of each takeover's start and end"));
};

} // namespace baton::ui
