#pragma once

#include "core/protocol/Input.h"

namespace baton::protocol {

/// The editing command that macOS gives a key, in Chromium's words. Empty if there is none. On a Mac the
/// system, not the browser, knows these, so the key alone would do nothing.
QString macEditingCommand(const Key& key);

/// Whether a browser would copy, cut or paste on this key.
bool usesClipboard(const Key& key);

} // namespace baton::protocol
