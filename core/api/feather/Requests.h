#pragma once

#include "core/api/common/ApiRouter.h"
#include "core/json/Fields.h"
#include "core/chromium/drive/Page.h"

/// What Feather's requests name, as the broker's types.
namespace baton::api::feather {

/// The one of the path. Throws `SessionNotFound`.
broker::Session& sessionOf(const Call& call);

/// The oldest first.
std::vector<chromium::Tab*> tabsOf(const broker::Session& session);
/// The one of `pageId`, or else the oldest that is not blank. Throws `PageNotFound`.
chromium::Tab& tabOf(const Call& call, const Fields& body);
/// The same, for the agent to act on, until `timeoutMs` or else `usual`.
drive::Page pageOf(const Call& call, const Fields& body, Duration usual);

Locator targetOf(const Fields& body);

/// With stand-ins for the passwords that people have typed in the session's browser, as the gateway gives.
QJsonObject withoutPasswords(const broker::Session& session, const QJsonObject& data);
/// The reverse, for an address that goes back to its site.
QString withPasswords(const broker::Session& session, const QString& url);

} // namespace baton::api::feather
