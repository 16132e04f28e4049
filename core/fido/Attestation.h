#pragma once

#include "core/protocol/SecurityKey.h"

#include <fido.h>

namespace baton::fido {

/// A new credential, as a browser gives it to a page. Unless the site `attests`, the key's model is left out.
protocol::KeyResult describe(const fido_cred_t* credential, bool attests);

} // namespace baton::fido
