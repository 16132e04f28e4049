#pragma once

#include "core/base/Home.h"
#include "core/client/Api.h"
#include "core/client/BrokerLink.h"
#include "ui/settings/ChannelDraft.h"
#include "ui/theme/Form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QListWidget>
#include <QPlainTextEdit>

namespace baton::ui {

/// This desktop's notifications and, for an admin, the broker's channels.
class SettingsDialog : public Form {
    Q_OBJECT

public:
    SettingsDialog(QWidget* parent, Home home, const client::BrokerLink& link);

signals:
    /// settings.json has changed.
    void stored();
    void desktopTestWanted();

private:
    void addChannelRows();
    void wireChannels();
    Task<> load();
    void adopt(const QJsonObject& answer);
    void list(int current);
    void present();
    void edit();
    void editSecret(const QString& text);
    Task<> save(bool thenTest);
    Task<> test();

    Home home_;
    std::shared_ptr<client::Api> api_;
    bool loaded_ = false;
    bool presenting_ = false;
    ChannelDraft draft_;
    /// As the broker lists them: the draft's, then those that are set in other ways.
    QJsonArray others_;
    QStringList kept_;
    /// Typed and not yet saved, by name.
    QHash<QString, QString> secrets_;

    QCheckBox* desktop_ = new QCheckBox(tr("Show a notification for each request"));
    QCheckBox* sound_ = new QCheckBox(tr("Play a sound with it"));
    QListWidget* channels_ = nullptr;
    QPushButton* remove_ = nullptr;
    QComboBox* type_ = nullptr;
    QLineEdit* to_ = nullptr;
    QComboBox* urgency_ = nullptr;
    QPlainTextEdit* message_ = nullptr;
    QLineEdit* secret_ = nullptr;
    /// By field of `smtp`.
    QMap<QString, QLineEdit*> mail_;
};

} // namespace baton::ui
