#include "core/api/common/Requests.h"

#include "core/json/Json.h"

#include <QDateTime>
#include <QRegularExpression>

namespace baton::api {
namespace {

constexpr int mostHeaders = 50;
constexpr int longestPage = 1000;

std::optional<TimePoint> readTime(const Fields& query, const QString& name, const QTimeZone& zone) {
    if (!query.has(name))
        return std::nullopt;
    // A "+" that was not escaped arrives as a space.
    static const QRegularExpression offset(R"((?<=:\d\d|\.\d\d\d) (?=\d\d(:?\d\d)?$))");
    QDateTime time =
        QDateTime::fromString(query.text(name, limits::name).replace(offset, "+"), Qt::ISODateWithMs);
    if (!time.isValid())
        throw query.invalid(name, "must be an ISO 8601 time, such as 2026-03-01T09:00:00Z");
    if (time.timeSpec() == Qt::LocalTime)
        time.setTimeZone(zone);
    return fromEpochMs(time.toMSecsSinceEpoch());
}

} // namespace

Fields readQuery(const http::Request& request, const QStringList& numbers) {
    QJsonObject values;
    for (const auto& [name, text] : request.query.asKeyValueRange()) {
        bool isNumber = false;
        const double number = text.toDouble(&isNumber);
        if (!text.isEmpty())
            values.insert(name, isNumber && qIsFinite(number) && numbers.contains(name) ? QJsonValue(number)
                                                                                        : text);
    }
    return Fields(values);
}

Takeover namedTakeover(const Call& call) {
    Takeover takeover = call.broker.takeovers().get(call.who, call.request.params["id"]);
    if (takeover.sessionId != call.request.params["session"])
        throw Error(ErrorCode::NotFound, "The session has no such takeover.");
    return takeover;
}

Fields readBody(const http::Request& request) {
    return Fields(json::parseObject(request.body, "The body"));
}

QString checkName(const QString& field, const QString& name) {
    static const QRegularExpression pages("\\p{Cc}");
    if (name.trimmed().isEmpty() || name.size() > limits::name || name.contains(pages))
        throw Error::invalid(field, QString("must be 1 to %1 characters on one line").arg(limits::name));
    return name;
}

broker::SessionName readSessionName(const http::Request& request) {
    const bool hasId = request.params.contains("session");
    return {checkName("agent", request.params["agent"]),
            hasId ? checkName("session", request.params["session"]) : QString()};
}

std::optional<cdp::Address> readAddress(const Fields& body) {
    const Fields given = body.object("cdp_headers");
    if (given.names().size() > mostHeaders)
        throw body.invalid("cdp_headers", QString("must have at most %1 headers").arg(mostHeaders));
    QMap<QString, QString> headers;
    for (const QString& name : given.names())
        headers.insert(name, given.text(name, limits::url));
    if (body.has("cdp_url"))
        return cdp::Address::parse(body.text("cdp_url", limits::url), headers);
    if (!headers.isEmpty())
        throw body.invalid("cdp_headers", "needs \"cdp_url\"");
    return std::nullopt;
}

QString readSaveState(const Fields& body) {
    return body.has("save_state") ? vault::checkedName(body.text("save_state", limits::url), "save_state")
                                  : QString();
}

Urgency readUrgency(const Call& call, const Fields& body) {
    return body.choice<Urgency>("urgency").value_or(call.broker.defaultUrgency());
}

QTimeZone readZone(const http::Request& request) {
    // A "+" that was not escaped arrives as a space.
    const QByteArray name = request.query["tz"].toUtf8().replace(' ', '+');
    const QTimeZone zone = name.isEmpty() ? QTimeZone::utc() : QTimeZone(name);
    // Qt would look for a file of that name.
    if (name.contains("..") || name.startsWith('/') || !zone.isValid())
        throw Error::invalid("tz", "must name a time zone, such as Europe/Berlin");
    return zone;
}

broker::Ask readAsk(const Call& call, const Fields& body) {
    const http::Request& request = call.request;
    const Request defaults;
    return {.session = readSessionName(request),
            .address = readAddress(body),
            .page = {body.text("target_id", limits::name), body.text("page_url", limits::url)},
            .request = {
                .reason = body.requiredText("reason", limits::reason),
                .instructions = body.text("instructions", limits::longText),
                .urgency = readUrgency(call, body),
                .timeout = body.seconds("timeout", limits::longestTakeover).value_or(defaults.timeout),
                .longest = body.seconds("max_timeout", limits::longestTakeover).value_or(defaults.longest),
                .banner = body.flag("banner").value_or(defaults.banner),
                .onComplete = body.text("on_complete", limits::name),
                .onTimeout = body.text("on_timeout", limits::name),
                .fallback = body.text("fallback", limits::name),
                .resumeOn = Condition::read(body, "resume_on"),
                .saveState = readSaveState(body),
                .recordValues = Locator::readList(body, "record_values"),
                .whileWaiting = body.flag("while_waiting").value_or(false)}};
}

Duration readWait(const http::Request& request) {
    return fromSeconds(
        readQuery(request, {"wait"}).number("wait", 0, inSeconds(limits::longestTakeover)).value_or(0));
}

store::TakeoverFilter readFilter(const http::Request& request) {
    const Fields query = readQuery(request, {"limit"});
    store::TakeoverFilter filter{.agent = query.text("agent", limits::name),
                                   .sessionId = query.text("session", limits::name),
                                   .operatorName = query.text("operator", limits::name),
                                   .since = readTime(query, "since", readZone(request)),
                                   .until = readTime(query, "until", readZone(request)),
                                   .text = query.text("q", limits::reason),
                                   .cursor = query.text("cursor", limits::name)};
    filter.limit = query.integer("limit", 1, longestPage).value_or(filter.limit);
    for (const QString& name : query.text("status", limits::name).split(',', Qt::SkipEmptyParts))
        filter.statuses.push_back(*Fields({{"status", name.trimmed()}}).choice<Status>("status"));
    return filter;
}

} // namespace baton::api
