#include "core/api/common/FeatherEnvelope.h"

#include "core/json/Json.h"
#include "core/platform/Random.h"

namespace baton::api::feather {
namespace {

QString requestId() {
    return "req_" + randomBytes(4).toHex();
}

} // namespace

http::Response success(const QJsonValue& data) {
    return http::Response::json(json::object("ok", true, "requestId", requestId(), "data", data));
}

http::Response failure(const Error& error) {
    http::Response response = http::Response::error(error);
    QJsonObject about = error.toJson();
    if (const QString header = error.details()[u"field"].toString();
        error.code() == ErrorCode::Forbidden && (header == u"Host" || header == u"Origin"))
        about.insert("code", "FORBIDDEN_" + header.toUpper());
    response.body = json::compact(json::object("ok", false, "requestId", requestId(), "error", about)) + '\n';
    return response;
}

} // namespace baton::api::feather
