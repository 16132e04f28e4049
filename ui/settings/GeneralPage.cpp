#include "ui/settings/GeneralPage.h"

#include "core/json/Json.h"

#include <QDir>

namespace baton::ui {

GeneralPage::GeneralPage(const Settings& settings, const Home& home) {
    addHeading(tr("Appearance"));
    add("theme", tr("Colours"), theme_)->addItems({tr("As the system"), tr("Light"), tr("Dark")});
    theme_->setCurrentIndex(static_cast<int>(settings.theme));
    // Each language is listed under its own name for itself.
    add("language", tr("Language"), language_)->addItems({tr("As the system"), "English", "Deutsch"});
    language_->setCurrentIndex(static_cast<int>(settings.language));
    addNote(tr("The language changes when Baton next starts."));

    addHeading(tr("This computer's broker"));
    add("chromium", tr("Browser"), chromium_)->setText(settings.chromium);
    chromium_->setPlaceholderText(tr("Chromium or Chrome, found on PATH"));
    add("quality", tr("Picture quality"), quality_)->setRange(10, 100);
    quality_->setValue(settings.jpegQuality);
    add("historyDays", tr("Days of history"), historyDays_)->setRange(0, 36500);
    historyDays_->setSpecialValueText(tr("Keep all"));
    historyDays_->setValue(
        static_cast<int>(std::chrono::ceil<std::chrono::days>(settings.historyAge).count()));
    for (QSpinBox* number : {quality_, historyDays_})
        number->setButtonSymbols(QAbstractSpinBox::NoButtons);
    pictures_->setChecked(settings.keepPictures);
    rows().addRow(pictures_);
    addNote(
        tr("These apply when the broker next starts, and older history is then deleted. The other settings "
           "are in %1.")
            .arg(QDir::toNativeSeparators(home.settingsFile())));
}

QJsonObject GeneralPage::settings() const {
    return json::object("theme", nameOf(static_cast<ThemeChoice>(theme_->currentIndex())), "language",
                        nameOf(static_cast<Language>(language_->currentIndex())), "chromium",
                        chromium_->text().trimmed(), "jpeg_quality", quality_->value(), "history_days",
                        historyDays_->value(), "keep_pictures", pictures_->isChecked());
}

} // namespace baton::ui
