#pragma once

#include <QJsonArray>
#include <QJsonObject>

namespace baton::ui {

/// notifications.json while it is being edited. What the dialog has no field for stays as it is.
class ChannelDraft {
public:
    struct Channel {
        QString type;
        QString to;
        QString lowestUrgency;
        QString message;
        /// The name of the channel's secret in the vault.
        QString secret;
    };

    explicit ChannelDraft(QJsonObject file = {});

    /// The entries of `channels`.
    int count() const { return static_cast<int>(channels_.size()); }
    Channel at(int index) const;
    void set(int index, const Channel& channel);
    void nameSecret(int index, const QString& name);
    void add() { channels_.append(QJsonObject{{"type", "slack"}}); }
    void remove(int index) { channels_.removeAt(index); }

    QString mail(const QString& field) const { return file_[u"smtp"][field].toString(); }
    void setMail(const QString& field, const QString& value);

    QJsonObject file() const;

private:
    QJsonObject file_;
    QJsonArray channels_;
};

} // namespace baton::ui
