#include "ui/settings/NotificationsPage.h"

#include "core/json/Json.h"
#include "ui/settings/RunToEnd.h"
#include "ui/widgets/BoxLayout.h"
#include "ui/widgets/Buttons.h"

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
    const QList<Kind> kinds{{"email", NotificationsPage::tr("Mail"), "ops@example.com, lead@example.com",
                             NotificationsPage::tr("The user's password")},
                            {"slack", "Slack", "#operators",
                             NotificationsPage::tr("A bot's token, or an incoming webhook's URL")},
                            {"telegram", "Telegram", NotificationsPage::tr("The chat's id"),
                             NotificationsPage::tr("The bot's token")},
                            {"webhook", NotificationsPage::tr("Webhook"), "https://example.com/hook",
                             NotificationsPage::tr("The key to sign with")}};
    const auto found = std::ranges::find(kinds, type, &Kind::type);
    return found == kinds.end() ? Kind() : *found;
}

QString labelOf(const QString& type, const QString& to) {
    return kindOf(type).name + "  " + to;
}

/// Reads a text of the broker's from the fields `name` and `name_parts`.
Message messageIn(const QJsonValue& object, const QString& name) {
    return Message::fromJson(object[name + "_parts"], object[name].toString());
}

Task<QJsonObject> storeChannels(std::shared_ptr<client::Api> api, QHash<QString, QString> secrets,
                                QJsonObject file) {
    for (const QString& name : secrets.keys())
        if (!secrets[name].isEmpty())
            co_await api->call("PUT", route + QString("/secrets/") + client::escaped(name),
                               json::object("value", secrets[name]));
    co_return co_await api->call("PUT", route, file);
}

} // namespace

NotificationsPage::NotificationsPage(const Settings& settings, const client::BrokerLink& link)
    : api_(std::make_shared<client::Api>(link.locator())) {
    desktop_->setChecked(settings.desktopNotifications);
    sound_->setChecked(settings.notificationSound);
    sound_->setObjectName("sound");
    addHeading(tr("This desktop"));
    rows().addRow(desktop_);
    rows().addRow(sound_);
    addHeading(tr("The broker's channels"));
    if (link.isConnected() && link.role() == Role::Admin)
        addChannelRows();
    else
        addNote(tr("An admin sets up mail, Slack, Telegram and webhooks."));
}

QJsonObject NotificationsPage::settings() const {
    return json::object("desktop_notifications", desktop_->isChecked(), "notification_sound",
                        sound_->isChecked());
}

void NotificationsPage::addChannelRows() {
    channels_ = new QListWidget;
    channels_->setObjectName("channels");
    channels_->setAccessibleName(tr("Channels"));
    QPushButton* adding = makeButton("addChannel", tr("Add"));
    remove_ = makeButton("removeChannel", tr("Remove"));
    auto* buttons = new QWidget;
    layOut(buttons, Qt::Vertical, {}, 6, {adding, remove_, nullptr});
    auto* top = new QWidget;
    layOut(top, Qt::Horizontal, {}, 8, {channels_, buttons});
    top->setFixedHeight(110);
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

void NotificationsPage::wireChannels() {
    connect(remove_, &QPushButton::clicked, this, [this] {
        secrets_.remove(secret_->property("name").toString());
        draft_.remove(channels_->currentRow());
        list(0);
    });
    connect(channels_, &QListWidget::currentRowChanged, this, &NotificationsPage::present);
    connect(type_, &QComboBox::currentIndexChanged, this, [this] {
        // Otherwise what was typed for one service would be sent to another.
        if (!presenting_)
            secrets_.remove(secret_->property("name").toString());
        edit();
        present();
    });
    connect(urgency_, &QComboBox::currentIndexChanged, this, &NotificationsPage::edit);
    connect(to_, &QLineEdit::textEdited, this, &NotificationsPage::edit);
    connect(message_, &QPlainTextEdit::textChanged, this, &NotificationsPage::edit);
    connect(secret_, &QLineEdit::textEdited, this, &NotificationsPage::editSecret);
    for (const QString& field : mail_.keys())
        connect(mail_[field], &QLineEdit::textEdited, this,
                [this, field](const QString& text) { draft_.setMail(field, text.trimmed()); });
}

Task<> NotificationsPage::load() {
    if (!channels_)
        co_return;

    const QJsonObject answer = co_await api_->call("GET", route);
    // Saving would replace the file that somebody is mending with its last good state.
    if (answer[u"file_error"].isString())
        throw Error(ErrorCode::Conflict, messageIn(answer, "file_error"));
    adopt(answer);
    for (const QJsonValue channel : answer[u"channels"].toArray())
        if (channel[u"last_error"].isString())
            emit told(Tone::Warning, labelOf(channel[u"type"].toString(), channel[u"to"].toString()) + ": " +
                                         messageIn(channel, "last_error").translated());
}

void NotificationsPage::adopt(const QJsonObject& answer) {
    loaded_ = true;
    draft_ = ChannelDraft(answer[u"file"].toObject());
    stored_ = draft_.file();
    storedSecrets_ = answer[u"secrets"].toVariant().toStringList();
    others_ = QJsonArray();
    for (const QJsonValue channel : answer[u"channels"].toArray())
        if (channel[u"source"] != "channels")
            others_.append(channel);
    list(std::max(channels_->currentRow(), 0));
}

void NotificationsPage::list(int current) {
    channels_->clear();
    for (int index = 0; index < draft_.count(); ++index)
        channels_->addItem(labelOf(draft_.at(index).type, draft_.at(index).to));
    for (const QJsonValue other : std::as_const(others_))
        channels_->addItem(labelOf(other[u"type"].toString(), other[u"to"].toString()) + "  " +
                           tr("(from %1)").arg(other[u"source"].toString()));
    channels_->setCurrentRow(current);
    present();
}

void NotificationsPage::present() {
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
    secret_->setPlaceholderText(storedSecrets_.contains(channel.secret)
                                    ? tr("In the vault. Type to replace it")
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

void NotificationsPage::edit() {
    const int row = channels_->currentRow();
    if (presenting_ || row < 0 || row >= draft_.count())
        return;
    const ChannelDraft::Channel channel{type_->currentData().toString(), to_->text(),
                                        urgency_->currentData().toString(), message_->toPlainText()};
    draft_.set(row, channel);
    channels_->item(row)->setText(labelOf(channel.type, channel.to));
}

void NotificationsPage::editSecret(const QString& text) {
    QStringList used;
    for (int index = 0; index < draft_.count(); ++index)
        used << draft_.at(index).secret;
    for (const QJsonValue other : std::as_const(others_))
        used << other[u"secret"].toString();
    QString name = secret_->property("name").toString();
    const QString type = type_->currentData().toString();
    // The field is this channel's alone. Only mail has one password for all.
    if (used.count(name) > 1 && type != u"email" && channels_->currentRow() < draft_.count()) {
        for (int number = 2; used.contains(name) || storedSecrets_.contains(name); ++number)
            name = QString("%1-%2").arg(type).arg(number);
        draft_.nameSecret(channels_->currentRow(), name);
        secret_->setProperty("name", name);
    }
    secrets_.insert(name, text);
}

Task<> NotificationsPage::save() {
    const QJsonObject file = draft_.file();
    if (!loaded_ || (file == stored_ && secrets_.isEmpty()))
        co_return;
    const QJsonObject answer = co_await runToEnd(storeChannels(api_, secrets_, file));
    secrets_.clear();
    adopt(answer);
}

Task<> NotificationsPage::test() {

    QStringList lines(desktop_->isChecked() ? tr("This desktop: sent.") : tr("This desktop: switched off."));
    bool failed = false;
    if (channels_) {
        emit told(Tone::Plain, tr("Sending…"));
        const QJsonObject answer = co_await api_->call("POST", route + QString("/test"));
        for (const QJsonValue result : answer[u"results"].toArray()) {
            failed = failed || result[u"error"].isString();
            lines << labelOf(result[u"type"].toString(), result[u"to"].toString()) + ": " +
                         (result[u"error"].isString() ? messageIn(result, "error").translated()
                                                      : tr("sent."));
        }
    }
    emit told(failed ? Tone::Danger : Tone::Good, lines.join('\n'));
}

} // namespace baton::ui
