#pragma once

#include "core/async/Task.h"
#include "core/client/Api.h"
#include "core/client/BrokerLink.h"
#include "core/settings/Settings.h"
#include "ui/settings/ChannelDraft.h"
#include "ui/widgets/Form.h"
#include "ui/widgets/Tone.h"

#include <QCheckBox>
#include <QComboBox>
#include <QListWidget>
#include <QPlainTextEdit>

namespace baton::ui {

/// This desktop's notifications and, for an admin, the broker's channels.
class NotificationsPage : public FormRows {
    Q_OBJECT

public:
    NotificationsPage(const Settings& settings, const client::BrokerLink& link);

    /// This page's fields of settings.json.
    QJsonObject settings() const;
    /// These three functions load, save and test the broker's channels.
    Task<> load();
    Task<> save();
    Task<> test();

signals:
    void told(baton::ui::Tone tone, const QString& text);

private:
    void addChannelRows();
    void wireChannels();
    void adopt(const QJsonObject& answer);
    void list(int current);
    void present();
    void edit();
    void editSecret(const QString& text);

    /// Shared with a save that outlasts the page.
    std::shared_ptr<client::Api> api_;
    bool loaded_ = false;
    bool presenting_ = false;
    ChannelDraft draft_;
    QJsonObject stored_;
    /// The broker's channels that are not set in the draft's `channels`.
    QJsonArray others_;
    QStringList storedSecrets_;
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

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::ui
