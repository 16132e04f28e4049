#include "ui/shell/WindowLayout.h"

#include <QAbstractButton>
#include <QRegularExpression>
#include <QSettings>
#include <QSplitter>

namespace baton::ui {
namespace {

constexpr std::array toggles{"fold", "actualSize"};

QList<QSplitter*> pagesOf(const QWidget& window) {
    static const QRegularExpression page("Page$");
    return window.findChildren<QSplitter*>(page);
}

} // namespace

void saveLayout(const QWidget& window, const QString& file) {
    QSettings layout(file, QSettings::IniFormat);
    layout.setValue("geometry", window.saveGeometry());
    for (const QSplitter* page : pagesOf(window)) {
        layout.setValue(page->objectName() + "/panels", page->saveState());
        for (const char* name : toggles)
            layout.setValue(page->objectName() + '/' + name,
                            page->findChild<QAbstractButton*>(name)->isChecked());
    }
}

void restoreLayout(QWidget& window, const QString& file) {
    const QSettings layout(file, QSettings::IniFormat);
    window.restoreGeometry(layout.value("geometry").toByteArray());
    for (QSplitter* page : pagesOf(window)) {
        page->restoreState(layout.value(page->objectName() + "/panels").toByteArray());
        for (const char* name : toggles)
            page->findChild<QAbstractButton*>(name)->setChecked(
                layout.value(page->objectName() + '/' + name).toBool());
    }
}

} // namespace baton::ui
