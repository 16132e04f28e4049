#include "core/api/native/SessionAdmission.h"

#include "core/api/common/Requests.h"

namespace baton::api {

const broker::Session* admitToSession(const Call& head) {
    const broker::Session* session = head.broker.sessions().find(head.who, readSessionName(head.request));
    const bool isSmall = !head.request.headers.contains("transfer-encoding") &&
                         head.request.headers["content-length"].toLongLong() <= limits::httpBody;
    if (!session && !isSmall)
        throw Error(ErrorCode::NotFound, "There is no such session.",
                    "Start or attach a browser first, or ask with \"cdp_url\".");
    return session;
}

} // namespace baton::api
