#include "ui/settings/SettingsDialog.h"

#include "core/base/Json.h"
#include "core/base/Settings.h"

#include <QPointer>

namespace baton::ui {
namespace {

constexpr auto route = "/api/notifications";

struct Kind {
    QString type;
    QString name;
    QString destination;
    QString secret;
};

Kind kindOf(const QString& type) {
    const QList<Kind> kinds{
        {"email", SettingsDialog::tr("Mail"), "ops@example.com, lead@example.com",
         SettingsDialog::tr("The user's password")},
        {"slack", "Slack", "#operators", SettingsDialog::tr("A bot's token, or an incoming webhook's URL")},
        {"telegram", "Telegram", SettingsDialog::tr("The chat's id"), SettingsDialog::tr("The bot's token")},
        {"webhook", SettingsDialog::tr("Webhook"), "https://example.com/hook",
         SettingsDialog::tr("The key to sign with")}};
    const auto found = std::ranges::find(kinds, type, &Kind::type);
    return found == kinds.end() ? Kind() : *found;
}

QString labelOf(const QString& type, const QString& to) {
    return kindOf(type).name + "  " + to;
}

} // namespace

SettingsDialog::SettingsDialog(QWidget* parent, Home home, const client::BrokerLink& link)
    : Form(parent, "settingsDialog", tr("Notifications")), home_(std::move(home)),
      api_(std::make_shared<client::Api>(link.locator())) {
    const Settings settings = Settings::load(home_);
    desktop_->setChecked(settings.desktopNotifications);
    sound_->setChecked(settings.notificationSound);
    sound_->setObjectName("sound");
    rows().addRow(makeLabel(tr("This desktop").toUpper(), "heading"));
    rows().addRow(desktop_);
    rows().addRow(sound_);
    rows().addRow(makeLabel(tr("The broker's channels").toUpper(), "heading"));
    const bool isAdmin = link.isConnected() && link.role() == Role::Admin;
    if (isAdmin)
        addChannelRows();
    else
        rows().addRow(makeLabel(tr("An admin sets up mail, Slack, Telegram and webhooks."), "quiet"));

    QPushButton* testing = makeButton("sendTest", tr("Send a test"));
    QPushButton* cancel = makeButton("cancel", tr("Close"));
    QPushButton* saving = makeButton("saveSettings", tr("Save"), "primary");
    testing->setToolTip(tr("Saves, then tries every channel"));
    connect(testing, &QPushButton::clicked, this, [this] { attempt(save(true)); });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(saving, &QPushButton::clicked, this, [this] { attempt(save(false)); });
    finish({testing, nullptr, cancel, saving});
    if (isAdmin)
        attempt(load());
}

void SettingsDialog::addChannelRows() {
    channels_ = new QListWidget;
    channels_->setObjectName("channels");
    channels_->setAccessibleName(tr("Channels"));
    channels_->setFixedHeight(130);
    QPushButton* adding = makeButton("addChannel", tr("Add"));
    remove_ = makeButton("removeChannel", tr("Remove"));
    auto* buttons = new QWidget;
    layOut(buttons, Qt::Vertical, {}, 6, {adding, remove_, nullptr});
    auto* top = new QWidget;
    layOut(top, Qt::Horizontal, {}, 8, {channels_, buttons});
    rows().addRow(top);

    type_ = add("channelType", tr("Kind"), new QComboBox);
    for (const char* type : {"slack", "email", "telegram", "webhook"})
        type_->addItem(kindOf(type).name, type);
    to_ = add("channelTo", tr("To"), new QLineEdit);
    urgency_ = add("channelUrgency", tr("Tell of"), new QComboBox);
    urgency_->addItem(tr("Every request"), "low");
    urgency_->addItem(tr("Normal and high urgency"), "normal");
    urgency_->addItem(tr("High urgency alone"), "high");
    message_ = add("channelMessage", tr("Message"), new QPlainTextEdit);
    message_->setPlaceholderText(tr("Optional, such as: %1").arg("{{takeover.reason}} {{takeover.url}}"));
    message_->setFixedHeight(56);
    message_->setTabChangesFocus(true);
    mail_.insert("url", add("mailServer", tr("Mail server"), new QLineEdit));
    mail_["url"]->setPlaceholderText("smtps://mail.example.com:465");
    mail_.insert("from", add("mailFrom", tr("From"), new QLineEdit));
    mail_.insert("user", add("mailUser", tr("User"), new QLineEdit));
    secret_ = add("channelSecret", tr("Secret"), new QLineEdit);
    secret_->setEchoMode(QLineEdit::Password);

    connect(adding, &QPushButton::clicked, this, [this] {
        draft_.add();
        list(draft_.count() - 1);
        to_->setFocus();
    });
    wireChannels();
    present();
}

void SettingsDialog::wireChannels() {
    connect(remove_, &QPushButton::clicked, this, [this] {
        secrets_.remove(secret_->property("name").toString());
        draft_.remove(channels_->currentRow());
        list(0);
    });
    connect(channels_, &QListWidget::currentRowChanged, this, &SettingsDialog::present);
    connect(type_, &QComboBox::currentIndexChanged, this, [this] {
        // Or what was typed for one service would be sent to another.
        if (!presenting_)
            secrets_.remove(secret_->property("name").toString());
        edit();
        present();
    });
    connect(urgency_, &QComboBox::currentIndexChanged, this, &SettingsDialog::edit);
    connect(to_, &QLineEdit::textEdited, this, &SettingsDialog::edit);
    connect(message_, &QPlainTextEdit::textChanged, this, &SettingsDialog::edit);
    connect(secret_, &QLineEdit::textEdited, this, &SettingsDialog::editSecret);
    for (const QString& field : mail_.keys())
        connect(mail_[field], &QLineEdit::textEdited, this,
                [this, field](const QString& text) { draft_.setMail(field, text.trimmed()); });
}

Task<> SettingsDialog::load() {
    const QPointer self(this);
    const auto api = api_;
    const QJsonObject answer = co_await api->call("GET", route);
    if (!self)
        co_return;
    // Saving would replace the file that somebody is mending with its last good state.
    if (answer[u"file_error"].isString())
        throw Error(ErrorCode::Conflict, answer[u"file_error"].toString());
    adopt(answer);
    for (const QJsonValue channel : answer[u"channels"].toArray())
        if (channel[u"last_error"].isString())
            tell(Tone::Warning, labelOf(channel[u"type"].toString(), channel[u"to"].toString()) + ": " +
                                    channel[u"last_error"].toString());
}

void SettingsDialog::adopt(const QJsonObject& answer) {
    loaded_ = true;
    draft_ = ChannelDraft(answer[u"file"].toObject());
    kept_ = answer[u"secrets"].toVariant().toStringList();
    others_ = QJsonArray();
    for (const QJsonValue channel : answer[u"channels"].toArray())
        if (channel[u"source"] != "channels")
            others_.append(channel);
    list(std::max(channels_->currentRow(), 0));
}

void SettingsDialog::list(int current) {
    channels_->clear();
    for (int index = 0; index < draft_.count(); ++index)
        channels_->addItem(labelOf(draft_.at(index).type, draft_.at(index).to));
    for (const QJsonValue other : std::as_const(others_))
        channels_->addItem(labelOf(other[u"type"].toString(), other[u"to"].toString()) + "  " +
                           tr("(from %1)").arg(other[u"source"].toString()));
    channels_->setCurrentRow(current);
    present();
}

void SettingsDialog::present() {
    if (std::exchange(presenting_, true))
        return;
    const int row = channels_->currentRow();
    const bool isOwn = row >= 0 && row < draft_.count();
    const QJsonValue other = others_.at(row - draft_.count());
    const ChannelDraft::Channel channel =
        isOwn
            ? draft_.at(row)
            : ChannelDraft::Channel{
                  other[u"type"].toString(), other[u"to"].toString(), "low", {}, other[u"secret"].toString()};
    type_->setCurrentIndex(type_->findData(channel.type));
    to_->setText(channel.to);
    to_->setPlaceholderText(kindOf(channel.type).destination);
    urgency_->setCurrentIndex(urgency_->findData(channel.lowestUrgency));
    message_->setPlainText(channel.message);
    secret_->setProperty("name", channel.secret);
    secret_->setText(secrets_.value(channel.secret));
    secret_->setPlaceholderText(kept_.contains(channel.secret) ? tr("In the vault. Type to replace it")
                                                               : kindOf(channel.type).secret);
    secret_->setEnabled(row >= 0);
    channels_->parentWidget()->setEnabled(loaded_);
    for (QWidget* field : QList<QWidget*>{type_, to_, urgency_, message_, remove_})
        field->setEnabled(isOwn);
    for (const QString& field : mail_.keys()) {
        mail_[field]->setText(draft_.mail(field));
        rows().setRowVisible(mail_[field], channel.type == u"email");
    }
    presenting_ = false;
}

void SettingsDialog::edit() {
    const int row = channels_->currentRow();
    if (presenting_ || row < 0 || row >= draft_.count())
        return;
    const ChannelDraft::Channel channel{type_->currentData().toString(), to_->text(),
                                        urgency_->currentData().toString(), message_->toPlainText()};
    draft_.set(row, channel);
    channels_->item(row)->setText(labelOf(channel.type, channel.to));
}

void SettingsDialog::editSecret(const QString& text) {
    QStringList used;
    for (int index = 0; index < draft_.count(); ++index)
        used << draft_.at(index).secret;
    for (const QJsonValue other : std::as_const(others_))
        used << other[u"secret"].toString();
    QString name = secret_->property("name").toString();
    const QString type = type_->currentData().toString();
    // The field is this channel's alone. Only mail has one password for all.
    if (used.count(name) > 1 && type != u"email" && channels_->currentRow() < draft_.count()) {
        for (int number = 2; used.contains(name) || kept_.contains(name); ++number)
            name = QString("%1-%2").arg(type).arg(number);
        draft_.nameSecret(channels_->currentRow(), name);
        secret_->setProperty("name", name);
    }
    secrets_.insert(name, text);
}

Task<> SettingsDialog::save(bool thenTest) {
    const QPointer self(this);
    const auto api = api_;
    const QJsonObject file = draft_.file();
    Settings::store(home_, json::object("desktop_notifications", desktop_->isChecked(), "notification_sound",
                                        sound_->isChecked()));
    emit stored();
    if (loaded_) {
        const auto secrets = secrets_;
        for (const QString& name : secrets.keys())
            if (!secrets[name].isEmpty())
                co_await api->call("PUT", route + QString("/secrets/") + client::escaped(name),
                                   json::object("value", secrets[name]));
        const QJsonObject answer = co_await api->call("PUT", route, file);
        if (!self)
            co_return;
        secrets_.clear();
        adopt(answer);
    }
    if (thenTest)
        co_await test();
    else
        accept();
}

Task<> SettingsDialog::test() {
    const QPointer self(this);
    const auto api = api_;
    emit desktopTestWanted();
    QStringList lines(desktop_->isChecked() ? tr("This desktop: sent.") : tr("This desktop: switched off."));
    bool failed = false;
    if (channels_) {
        tell(Tone::Plain, tr("Sending…"));
        const QJsonObject answer = co_await api->call("POST", route + QString("/test"));
        for (const QJsonValue result : answer[u"results"].toArray()) {
            failed = failed || result[u"error"].isString();
            lines << labelOf(result[u"type"].toString(), result[u"to"].toString()) + ": " +
                         result[u"error"].toString(tr("sent."));
        }
    }
    if (self)
        tell(failed ? Tone::Danger : Tone::Good, lines.join('\n'));
}

} // namespace baton::ui
