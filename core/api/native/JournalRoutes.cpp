#include "core/api/native/JournalRoutes.h"

#include "core/api/common/Requests.h"
#include "core/api/native/RecordingExport.h"
#include "core/json/Json.h"
#include "core/broker/Permissions.h"

#include <QJsonArray>

namespace baton::api {
namespace {

using http::Response;

broker::Journal& journalOf(const Call& call) {
    return call.broker.takeovers().journal();
}

QJsonObject toJson(const ChatMessage& message) {
    return json::object("id", message.number, "from", nameOf(message.from), "name", message.name, "text",
                        message.text, "at", json::iso(message.at));
}

Task<Response> listMessages(Call call) {
    const QString id = namedTakeover(call).id;
    const int after =
        readQuery(call.request, QStringList("after")).integer("after", 0, limits::messages).value_or(0);
    const Duration wait = readWait(call.request);
    broker::Journal& journal = journalOf(call);
    if (wait > 0ms && !journal.kept().hasMessagesAfter(id, after))
        co_await journal.whenSaid(id, wait, call.request.caller);
    co_await journal.unlock(id);
    QJsonArray messages;
    for (const ChatMessage& message : journal.kept().messages(id, after))
        messages.append(toJson(message));
    co_return Response::json(json::object("messages", messages));
}

Task<Response> addMessage(Call call) {
    const Takeover takeover = namedTakeover(call);
    const QString text = readBody(call.request).requiredText("text", limits::longText);
    const bool isAgent = takeover.owner == call.who.id;
    const ChatMessage message = journalOf(call).say(takeover.id, isAgent ? Sender::Agent : Sender::Operator,
                                                    isAgent ? takeover.agent : call.who.name, text);
    co_return Response::json(toJson(message), 201);
}

/// Steps and pictures show what a person types, which a paused agent must not learn.
Takeover reviewedTakeover(const Call& call) {
    Takeover takeover = namedTakeover(call);
    require(call.who, broker::Action::UseRecording, takeover);
    if (isOpen(takeover.state.status) && !permits(call.who, broker::Action::Operate))
        throw Error(ErrorCode::Conflict, "The takeover is still open.", "Wait for it to end.");
    return takeover;
}

Task<Response> getRecording(Call call) {
    const Takeover takeover = reviewedTakeover(call);
    const QStringList formats{"jsonl", "recorder"};
    if (readQuery(call.request, {}).has("format") && call.who.role != Role::Agent)
        call.broker.audit().note(call.who.name, store::AuditAction::Exported, "recording", takeover.id);
    co_await journalOf(call).unlock(takeover.id);
    const auto steps = journalOf(call).kept().steps(takeover.id);
    if (readQuery(call.request, {}).oneOf("format", formats) == 1)
        co_return Response::json(toRecorderFlow(takeover.request.reason, steps));
    co_return Response{200, {{"Content-Type", "application/x-ndjson"}}, toJsonLines(steps)};
}

Task<Response> eraseRecording(Call call) {
    const Takeover takeover = namedTakeover(call);
    co_await journalOf(call).erase(call.who, takeover);
    co_return Response::json(json::object("success", true));
}

Task<Response> listPictures(Call call) {
    QJsonArray pictures;
    for (const KeptPicture& picture : journalOf(call).kept().pictures(reviewedTakeover(call).id))
        pictures.append(
            json::object("id", picture.number, "kind", nameOf(picture.kind), "at", json::iso(picture.at)));
    co_return Response::json(json::object("pictures", pictures));
}

Task<Response> getPicture(Call call) {
    const QString id = reviewedTakeover(call).id;
    co_await journalOf(call).unlock(id);
    const auto picture = journalOf(call).kept().picture(id, call.request.params["picture"].toInt());
    if (!picture)
        throw Error(ErrorCode::NotFound, "The takeover has no such picture.");
    co_return Response{
        200,
        {{"Content-Type", picture->kind == PictureKind::Screenshot ? "image/png" : "image/jpeg"}},
        picture->data};
}

} // namespace

void addJournalRoutes(ApiRouter& router) {
    const QByteArray takeover = takeoverRoute;
    router.add("GET", takeover + "/messages", listMessages);
    router.add("POST", takeover + "/messages", addMessage);
    router.add("GET", takeover + "/recording", getRecording);
    router.add("DELETE", takeover + "/recording", eraseRecording);
    router.add("GET", takeover + "/pictures", listPictures);
    router.add("GET", takeover + "/pictures/{picture}", getPicture);
}

} // namespace baton::api
