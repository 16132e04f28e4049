#include "core/fido/Keys.h"

#include "core/fido/Device.h"
#include "core/webauthn/Rules.h"

namespace baton::fido {

Deferred<bool> Keys::anyPluggedIn() {
    return worker_.run([] { return !pluggedIn().isEmpty(); });
}

Deferred<Outcome> Keys::attempt(const Attempt& attempt) {
    return worker_.run([attempt, stop = stop_.get_token()] {
        if (const auto refusal = webauthn::refusalOf(attempt.request))
            throw Error(ErrorCode::Forbidden, refusal->message);
        return perform(attempt, stop);
    });
}

} // namespace baton::fido
