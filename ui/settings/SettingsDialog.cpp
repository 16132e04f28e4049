#include "ui/settings/SettingsDialog.h"

#include "ui/keys/Keymap.h"
#include "ui/widgets/Buttons.h"

#include <QScreen>
#include <QScrollArea>
#include <QTabBar>

namespace baton::ui {
namespace {

QWidget* scrolling(QWidget* page) {
    auto* area = new QScrollArea;
    page->setContentsMargins(0, 12, 4, 0);
    area->setWidget(page);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

} // namespace

SettingsDialog::SettingsDialog(QWidget* parent, Home home, const client::BrokerLink& link)
    : Form(parent, "settingsDialog", tr("Settings")), home_(std::move(home)) {
    const Settings settings = Settings::load(home_);
    keys_ = new KeysPage(Keymap::read(settings.keys));
    general_ = new GeneralPage(settings, home_);
    notifications_ = new NotificationsPage(settings, link);
    saved_ = chosen();
    tabs_->setObjectName("settingsTabs");
    tabs_->tabBar()->setAccessibleName(tr("Kinds of setting"));
    tabs_->addTab(scrolling(general_), tr("&General"));
    tabs_->addTab(scrolling(keys_), tr("&Keys"));
    tabs_->addTab(scrolling(notifications_), tr("&Notifications"));
    rows().addRow(tabs_);

    QPushButton* testing = makeButton("sendTest", tr("Send a test"));
    QPushButton* cancel = makeButton("close", tr("Close"));
    QPushButton* saving = makeButton("saveSettings", tr("Save"), "primary");
    testing->setToolTip(tr("Saves, then tries every channel"));
    connect(testing, &QPushButton::clicked, this, [this] { attempt(save(true)); });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(saving, &QPushButton::clicked, this, [this] { attempt(save(false)); });
    connect(notifications_, &NotificationsPage::told, this, &Form::tell);
    connect(tabs_, &QTabWidget::currentChanged, this,
            [this, testing] { testing->setVisible(tabs_->currentWidget()->isAncestorOf(notifications_)); });
    resize(QSize(640, 620).boundedTo(screen()->availableSize() - QSize(0, 40)));
    finish({testing, nullptr, cancel, saving});
    testing->hide();
    tabs_->setFocus();
    attempt(notifications_->load());
}

QJsonObject SettingsDialog::chosen() const {
    QJsonObject all = general_->settings();
    const QJsonObject more = notifications_->settings();
    for (const QString& name : more.keys())
        all.insert(name, more[name]);
    all.insert("keys", keys_->setting());
    return all;
}

Task<> SettingsDialog::save(bool thenTest) {
    // Only what was changed, so that the rest goes on following the defaults.
    QJsonObject changes = chosen();
    for (const QString& name : changes.keys())
        if (changes.value(name) == saved_.value(name))
            changes.remove(name);
    Settings::store(home_, changes);
    saved_ = chosen();
    emit stored();
    co_await notifications_->save();
    if (thenTest) {
        emit desktopTestWanted();
        co_await notifications_->test();
    } else {
        accept();
    }
}

} // namespace baton::ui
