#include "core/notify/NotifySettings.h"

#include "core/json/Fields.h"
#include "core/json/Json.h"
#include "core/net/Urls.h"
#include "core/notify/MessageText.h"
#include "core/platform/Files.h"
#include "core/platform/Random.h"
#include "core/types/Limits.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QSysInfo>
#include <QUrl>

namespace baton::notify {
namespace {

constexpr int mostChannels = 100;
constexpr int mostAddresses = 100;

void allowOnly(const Fields& fields, const QStringList& known) {
    static const QRegularExpression secret("token|password|webhook_url");
    for (const QString& name : fields.names()) {
        if (known.contains(name))
            continue;
        if (name.contains(secret))
            throw fields.invalid(name,
                                 "is a secret, which belongs in the vault. Use \"batonctl notify secret\"");
        throw fields.invalid(name, Message("is unknown here. The fields are: %1").arg(known.join(", ")));
    }
}

QString checkedAddress(const Fields& fields, const QString& name, const QString& address) {
    static const QRegularExpression form(QRegularExpression::anchoredPattern(R"([-\w.+'=%]+@[-\w.]+)"));
    if (!form.match(address.trimmed()).hasMatch())
        throw fields.invalid(name, "must hold plain mail addresses, such as ops@example.com");
    return address.trimmed();
}

QStringList readAddresses(const Fields& fields, const QString& name) {
    static const QRegularExpression separator(R"([,;\s]+)");
    QStringList all = fields.isText(name)
                          ? fields.text(name, limits::longText).split(separator, Qt::SkipEmptyParts)
                          : fields.texts(name, mostAddresses, limits::name);
    for (QString& address : all)
        address = checkedAddress(fields, name, address);
    return all;
}

QString readUrl(const Fields& fields, const QString& name, const QString& usual) {
    const QString url = fields.has(name) ? fields.text(name, limits::url).trimmed() : usual;
    if (!isSafeUrl(url))
        throw fields.invalid(name, "must be an https URL");
    return url;
}

Channel channelTo(ChannelType type, const QStringList& to, const QString& source) {
    constexpr std::array variables{"BATON_SMTP_PASSWORD", "SLACK_BOT_TOKEN", "FEATHER_TELEGRAM_BOT_TOKEN",
                                   "BATON_WEBHOOK_SECRET"};
    return {.type = type,
            .to = to,
            .secret = nameOf(type),
            .secretVariable = variables.at(static_cast<std::size_t>(type)),
            .source = source};
}

QStringList readDestination(const Fields& data, ChannelType type) {
    constexpr std::array names{"to", "channel", "chat_id", "url"};
    const QString name = names.at(static_cast<std::size_t>(type));
    allowOnly(data, {name, "message", "secret"});
    if (type == ChannelType::Email && readAddresses(data, name).isEmpty())
        throw data.invalid(name, "is required");
    if (type == ChannelType::Email)
        return readAddresses(data, name);
    if (type == ChannelType::Webhook)
        return {readUrl(data, name, {})};
    return {data.raw(name).isDouble() ? QString::number(data.raw(name).toInteger())
                                      : data.requiredText(name, limits::name).trimmed()};
}

Channel readChannel(const Fields& entry) {
    allowOnly(entry, {"type", "data", "min_urgency", "events"});
    const auto type = entry.choice<ChannelType>("type");
    if (!type)
        throw entry.invalid("type", "is required");
    const Fields data = entry.object("data");
    Channel channel = channelTo(*type, readDestination(data, *type), "channels");
    channel.message = data.text("message", limits::reason);
    if (const QString unknown = unknownPlaceholder(channel.message); !unknown.isEmpty())
        throw data.invalid("message", Message("has %1, which stands for nothing").arg(unknown));
    if (data.has("secret"))
        channel.secret = data.requiredText("secret", limits::name);
    channel.lowestUrgency = entry.choice<Urgency>("min_urgency").value_or(Urgency::Low);
    channel.events = entry.texts("events", namesOf(Event{}).size(), limits::name);
    for (const QString& event : channel.events)
        if (enumNamed<Event>(event.toStdString()).value_or(Event::Test) == Event::Test)
            throw entry.invalid("events", "must hold only: requested, code, untaken, timeout");
    return channel;
}

MailServer readMailServer(const Fields& smtp) {
    allowOnly(smtp, {"url", "user", "from", "tls"});
    // With no server named, mail goes to this machine's own.
    const QUrl url(smtp.has("url") ? smtp.text("url", limits::url).trimmed() : "smtp://localhost:25");
    if ((url.scheme() != u"smtp" && url.scheme() != u"smtps") || url.host().isEmpty() ||
        !url.userInfo().isEmpty())
        throw smtp.invalid("url", "must be smtp://HOST:PORT or smtps://HOST:PORT, with no password in it");
    const bool tls = smtp.flag("tls").value_or(smtp.has("url"));
    if (!tls && !isLoopback(url.host()))
        throw smtp.invalid("tls", "can be false only for a server on this machine");
    return {url.toString(), smtp.text("user", limits::name),
            smtp.has("from") ? checkedAddress(smtp, "from", smtp.text("from", limits::name))
                             : "baton@" + QSysInfo::machineHostName(),
            tls};
}

void readTakeoverNotifications(const Fields& block, NotifySettings& settings) {
    allowOnly(block, {"email", "slack", "urgency"});
    settings.defaultUrgency = block.choice<Urgency>("urgency").value_or(settings.defaultUrgency);
    if (const QStringList to = readAddresses(block, "email"); !to.isEmpty())
        settings.channels.push_back(channelTo(ChannelType::Email, to, "takeover_notifications"));
    if (const QString to = block.text("slack", limits::name).trimmed(); !to.isEmpty())
        settings.channels.push_back(channelTo(ChannelType::Slack, {to}, "takeover_notifications"));
}

} // namespace

QString Channel::id() const {
    // The template is left out, so that rewording it keeps what waits in the outbox.
    const QStringList parts{nameOf(type), to.join(','), secret, nameOf(lowestUrgency), events.join(',')};
    return digest(parts.join('\n')).left(16);
}

bool Channel::wants(Event event, Urgency urgency) const {
    return urgency >= lowestUrgency && (events.isEmpty() || events.contains(nameOf(event)));
}

NotifySettings NotifySettings::read(const QJsonObject& file) {
    const Fields top(file);
    allowOnly(top, {"channels", "takeover_notifications", "smtp", "untaken_after", "gather", "slack_api",
                    "telegram_api"});
    NotifySettings settings{file};
    settings.untakenAfter = top.seconds("untaken_after", limits::longestTakeover).value_or(2min);
    settings.gather = top.seconds("gather", 1min).value_or(1s);
    settings.mail = readMailServer(top.object("smtp"));
    settings.slackUrl = readUrl(top, "slack_api", "https://slack.com/api");
    settings.telegramUrl = readUrl(top, "telegram_api", "https://api.telegram.org");

    const QJsonArray entries = top.raw("channels").toArray();
    if ((top.has("channels") && !top.raw("channels").isArray()) || entries.size() > mostChannels)
        throw top.invalid("channels", Message("must be a list of at most %1 channels").arg(mostChannels));
    for (const auto& entry : entries) {
        const QString place = QString("channels[%1]").arg(settings.channels.size());
        settings.channels.push_back(readChannel(Fields({{place, entry}}).object(place)));
    }
    readTakeoverNotifications(top.object("takeover_notifications"), settings);
    if (const QString chat = qEnvironmentVariable("FEATHER_TELEGRAM_CHAT_ID").trimmed(); !chat.isEmpty())
        settings.channels.push_back(channelTo(ChannelType::Telegram, {chat}, "environment"));
    return settings;
}

NotifySettings NotifySettings::load(const QString& path) {
    try {
        return read(json::parseObject(readIfThere(path), "The file"));
    } catch (const Error& error) {
        throw error.in(path);
    }
}

bool isSafeUrl(const QString& url) {
    const QUrl parsed(url, QUrl::StrictMode);
    return !parsed.host().isEmpty() &&
           (parsed.scheme() == u"https" || (parsed.scheme() == u"http" && isLoopback(parsed.host())));
}

} // namespace baton::notify
