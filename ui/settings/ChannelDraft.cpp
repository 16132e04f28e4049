#include "ui/settings/ChannelDraft.h"

namespace baton::ui {
namespace {

QString destinationField(const QString& type) {
    static const QHash<QString, QString> fields{
        {"email", "to"}, {"slack", "channel"}, {"telegram", "chat_id"}};
    return fields.value(type, "url");
}

/// An undefined value removes the field.
QJsonValue given(const QString& text) {
    return text.isEmpty() ? QJsonValue(QJsonValue::Undefined) : text;
}

} // namespace

ChannelDraft::ChannelDraft(QJsonObject file)
    : file_(std::move(file)), channels_(file_.value(u"channels").toArray()) {}

ChannelDraft::Channel ChannelDraft::at(int index) const {
    const QJsonValue entry = channels_.at(index);
    const QString type = entry[u"type"].toString();
    const QJsonValue to = entry[u"data"][destinationField(type)];
    return {type, to.isDouble() ? QString::number(to.toInteger()) : to.toVariant().toStringList().join(", "),
            entry[u"min_urgency"].toString("low"), entry[u"data"][u"message"].toString(),
            entry[u"data"][u"secret"].toString(type)};
}

void ChannelDraft::set(int index, const Channel& channel) {
    QJsonObject entry = channels_.at(index).toObject();
    QJsonObject data = entry.value(u"type") == channel.type ? entry.value(u"data").toObject() : QJsonObject();
    data.insert(destinationField(channel.type), channel.to);
    data.insert("message", given(channel.message));
    entry.insert("type", channel.type);
    entry.insert("data", data);
    entry.insert("min_urgency", given(channel.lowestUrgency == u"low" ? QString() : channel.lowestUrgency));
    channels_.replace(index, entry);
}

void ChannelDraft::nameSecret(int index, const QString& name) {
    QJsonObject entry = channels_.at(index).toObject();
    QJsonObject data = entry.value(u"data").toObject();
    data.insert("secret", name);
    entry.insert("data", data);
    channels_.replace(index, entry);
}

void ChannelDraft::setMail(const QString& field, const QString& value) {
    QJsonObject smtp = file_.value(u"smtp").toObject();
    smtp.insert(field, given(value));
    file_.insert("smtp", smtp);
}

QJsonObject ChannelDraft::file() const {
    QJsonObject file = file_;
    file.insert("channels", channels_);
    return file;
}

} // namespace baton::ui
