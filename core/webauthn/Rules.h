#pragma once

#include "core/errors/Message.h"
#include "core/protocol/SecurityKey.h"

#include <optional>

/// What the WebAuthn specification asks of a browser. The broker applies it, and the console does so again.
namespace baton::webauthn {

/// The exception that the page gets for a request that breaks a rule.
struct Refusal {
    /// `TypeError`, or the name of a DOMException.
    QString name;
    Message message;
};

/// Nothing if the request may go to a key.
std::optional<Refusal> refusalOf(const protocol::KeyRequest& request);

/// The protection of a new credential: the site's choice, or else Chromium's default. A default needs a key
/// that `verifies`, by a PIN or a fingerprint, since any other could not find the credential again.
protocol::Protection protectionOf(const protocol::KeyRequest& request, bool verifies);

/// The client data JSON, which the key signs and the site checks.
QByteArray clientDataOf(const protocol::KeyRequest& request);

QByteArray bytesOf(const QString& base64url);
QString textOf(const QByteArray& bytes);

} // namespace baton::webauthn
