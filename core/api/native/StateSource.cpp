#include "core/api/native/StateSource.h"

#include "core/vault/StateImport.h"

namespace baton::api {

QString readLoginName(const Fields& fields) {
    return vault::checkedName(fields.text("name", limits::url), "name");
}

bool namesLogin(const QJsonObject& object) {
    return object.contains(u"name") && !object.contains(u"cookies") && !object.contains(u"origins") &&
           !object.contains(u"state");
}

Task<broker::StateSource> readStateSource(Call call, QJsonValue state) {
    if (state.isString())
        co_return vault::checkedName(state.toString(), "state");
    if (namesLogin(state.toObject()))
        co_return readLoginName(Fields(state.toObject()));
    const auto reading = call.workers.run([state] { return vault::importState(state); });
    co_return co_await reading;
}

} // namespace baton::api
