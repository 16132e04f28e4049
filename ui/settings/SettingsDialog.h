#pragma once

#include "core/async/Task.h"
#include "ui/settings/GeneralPage.h"
#include "ui/settings/KeysPage.h"
#include "ui/settings/NotificationsPage.h"

#include <QTabWidget>

namespace baton::ui {

/// Edits settings.json and, for an admin, the broker's channels.
class SettingsDialog : public Form {
    Q_OBJECT

public:
    SettingsDialog(QWidget* parent, Home home, const client::BrokerLink& link);

signals:
    /// settings.json has changed.
    void stored();
    void desktopTestWanted();

private:
    QJsonObject chosen() const;
    Task<> save(bool thenTest);

    Home home_;
    GeneralPage* general_ = nullptr;
    KeysPage* keys_ = nullptr;
    NotificationsPage* notifications_ = nullptr;
    QTabWidget* tabs_ = new QTabWidget(this);
    /// The settings as the pages first showed them, or as they were last saved.
    QJsonObject saved_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::ui
