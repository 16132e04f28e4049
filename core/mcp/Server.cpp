#include "core/mcp/Server.h"

#include "core/json/Json.h"
#include "core/types/Limits.h"

#include <QJsonDocument>
#include <QTimer>

#include <cmath>

namespace baton::mcp {
namespace {

constexpr Duration progressInterval = 1s;
constexpr auto versionKey = u"io.modelcontextprotocol/protocolVersion";

enum RpcError {
    ParseError = -32700,
    InvalidRequest = -32600,
    UnknownMethod = -32601,
    InvalidParams = -32602,
    UnknownVersion = -32022
};

const QJsonArray& versions() {
    // The first has no handshake.
    static const QJsonArray all{"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};
    return all;
}

/// JSON-RPC answers with a null id where it cannot read one. MCP's schema has no null, and leaves it out.
constexpr auto noId = QJsonValue::Undefined;

bool isId(const QJsonValue& id) {
    return id.isString() || (id.isDouble() && std::trunc(id.toDouble()) == id.toDouble());
}

/// Also reads a lone string or number, which is JSON though it is no request.
QJsonValue parseMessage(const QByteArray& line) {
    try {
        return json::parse(line, "The message");
    } catch (const Error&) {
        const QJsonArray alone = QJsonDocument::fromJson('[' + line.left(limits::kibibyte) + ']').array();
        if (line.size() > limits::kibibyte || alone.size() != 1)
            throw;
        return alone.first();
    }
}

QJsonObject errorResponse(const QJsonValue& id, RpcError code, const QString& message,
                          const QJsonValue& data = QJsonValue::Undefined) {
    return json::object("jsonrpc", "2.0", "id", id, "error",
                        json::object("code", int(code), "message", message, "data", data));
}

QByteArray keyOf(const QJsonValue& id) {
    return json::compact({{"id", id}});
}

QJsonObject textBlock(const QString& text) {
    return json::object("type", "text", "text", text);
}

QJsonObject failure(const QString& problem) {
    return json::object("content", QJsonArray{textBlock(problem)}, "isError", true);
}

QJsonObject toJson(const Result& result) {
    QJsonArray content{textBlock(json::compact(result.content))};
    if (result.png.isEmpty())
        return json::object("content", content, "structuredContent", result.content, "isError",
                            result.isError);
    // Hosts show structured content in place of the blocks, and so would hide the picture.
    content.append(
        json::object("type", "image", "mimeType", "image/png", "data", QString(result.png.toBase64())));
    return json::object("content", content, "isError", result.isError);
}

QJsonObject identity() {
    return json::object("name", "baton", "title", "Baton", "version", BATON_VERSION);
}

} // namespace

Server::Server(Agents& agents, Naming naming, std::function<void(const QByteArray&)> send)
    : agents_(agents), send_(std::move(send)), catalogue_(naming), tools_(pageTools()) {
    tools_.insert(handoffTools());
}

Task<> Server::answerLine(QByteArray line) {
    QJsonValue parsed;
    try {
        parsed = parseMessage(line);
    } catch (const Error& error) {
        send_(json::compact(errorResponse(noId, ParseError, error.message())));
        co_return;
    }
    // Only the revision of March 2025 has batches.
    const bool isBatch = !parsed.toArray().isEmpty();
    std::vector<Task<QJsonObject>> running;
    for (const auto& message : isBatch ? parsed.toArray() : QJsonArray{parsed})
        running.push_back(answer(message));
    QByteArrayList answers;
    for (Task<QJsonObject>& each : running)
        if (const QJsonObject answered = co_await each; !answered.isEmpty())
            answers << json::compact(answered);
    if (!answers.isEmpty())
        send_(isBatch ? '[' + answers.join(',') + ']' : answers.first());
}

void Server::refuseOversized() const {
    send_(json::compact(errorResponse(
        noId, InvalidRequest,
        QString("A message can have at most %1 MiB.").arg(limits::mcpMessage / limits::mebibyte))));
}

void Server::cancelAll() {
    for (const auto& call : std::exchange(calls_, {}))
        if (const auto api = call.lock())
            api->abort();
}

Task<QJsonObject> Server::answer(QJsonValue message) {
    const QJsonValue id = message[u"id"];
    const QString method = message[u"method"].toString();
    const QJsonObject params = message[u"params"].toObject();
    const bool hasId = isId(id);
    if (!message[u"result"].isUndefined() || !message[u"error"].isUndefined())
        co_return QJsonObject();
    if (message[u"jsonrpc"] != "2.0" || method.isEmpty() || !(hasId || id.isUndefined()))
        co_return errorResponse(hasId ? id : noId, InvalidRequest, "This is no JSON-RPC 2.0 request.");
    if (!hasId) {
        if (const auto api = calls_.value(keyOf(params[u"requestId"])).lock();
            api && method == u"notifications/cancelled")
            api->abort();
        co_return QJsonObject();
    }

    const QJsonValue version = params[u"_meta"][versionKey];
    if (!version.isUndefined() && !versions().contains(version))
        co_return errorResponse(id, UnknownVersion, "Unsupported protocol version",
                                json::object("supported", versions(), "requested", version));
    QJsonObject result = describe(method, params);
    if (method == u"tools/call") {
        if (catalogue_.shortName(params[u"name"].toString()).isEmpty())
            co_return errorResponse(id, InvalidParams,
                                    "Unknown tool: " + params[u"name"].toString().left(limits::name));
        if (Fields(params).has("arguments") && !params[u"arguments"].isObject())
            co_return errorResponse(id, InvalidParams, "The arguments must be an object.");
        result = co_await callTool(id, params);
        if (result.isEmpty())
            co_return result;
    } else if (result.isEmpty() && method != u"ping") {
        co_return errorResponse(id, UnknownMethod, "Method not found: " + method.left(limits::name));
    }
    if (version == versions().first() || method == u"server/discover") {
        result.insert("resultType", "complete");
        result.insert("_meta", json::object("io.modelcontextprotocol/serverInfo", identity()));
    }
    co_return json::object("jsonrpc", "2.0", "id", id, "result", result);
}

/// Empty for any other method.
QJsonObject Server::describe(const QString& method, const QJsonObject& params) const {
    const QJsonObject capabilities = json::object("tools", QJsonObject());
    if (method == u"initialize") {
        const QJsonValue asked = params[u"protocolVersion"];
        const bool isKnown = versions().contains(asked) && asked != versions().first();
        return json::object("protocolVersion", isKnown ? asked : versions().at(1), "capabilities",
                            capabilities, "serverInfo", identity(), "instructions",
                            catalogue_.instructions());
    }
    if (method == u"server/discover")
        return json::object("supportedVersions", versions(), "capabilities", capabilities, "instructions",
                            catalogue_.instructions(), "ttlMs", 0, "cacheScope", "public");
    if (method == u"tools/list")
        return json::object("tools", catalogue_.tools(), "ttlMs", 0, "cacheScope", "public");
    return {};
}

/// Empty if the host has given up on it.
Task<QJsonObject> Server::callTool(QJsonValue id, QJsonObject params) {
    QJsonObject given = params.value(u"arguments").toObject();
    std::shared_ptr<Agent> agent;
    try {
        agent = agents_.named(Fields(given).text("browser", limits::name));
    } catch (const Error& error) {
        co_return failure(error.message());
    }
    given.remove(u"browser");
    const Call call{catalogue_.shortName(params.value(u"name").toString()), given, agent->newApi()};
    calls_.removeIf([](decltype(calls_)::iterator each) { return each->expired(); });
    calls_.insert(keyOf(id), call.api);

    QTimer progressTimer;
    const QJsonValue token = params.value(u"_meta")[u"progressToken"];
    QObject::connect(
        &progressTimer, &QTimer::timeout, [this, agent, token, api = call.api.get(), ticks = 0]() mutable {
            const char* message =
                agent->handoffCall && !agent->handoffCall->answered ? "Waiting for a person" : "Working";
            if (!api->isAborted())
                send_(json::compact(json::object(
                    "jsonrpc", "2.0", "method", "notifications/progress", "params",
                    json::object("progressToken", token, "progress", ++ticks, "message", message))));
        });
    if (token.isString() || token.isDouble())
        progressTimer.start(progressInterval);
    const QJsonObject result = co_await run(agent, call);
    co_return call.api->isAborted() ? QJsonObject() : result;
}

Task<QJsonObject> Server::run(std::shared_ptr<Agent> agent, Call call) {
    QString problem;
    try {
        const Result result = co_await tools_[call.tool](agent.get(), call);
        co_return toJson(result);
    } catch (const Error& error) {
        problem = error.message();
        if (error.code() == ErrorCode::HumanInControl || error.details().contains(u"takeover_id"))
            problem += agent->handoffCall && agent->handoffCall->isOutstanding()
                           ? QString(" To wait, call %1 again with the same arguments.")
                                 .arg(catalogue_.listedName(agent->handoffCall->call.tool))
                           : " Follow it with browser_action's handoff_status.";
    }
    if (call.api->isAborted())
        co_return failure(problem);
    const bool isGone = co_await agent->forgetLostBrowser();
    if (isGone)
        problem += " The browser is gone. The next call starts a new one, which is not signed in.";
    co_return failure(problem);
}

} // namespace baton::mcp
