#pragma once

#include "core/errors/Language.h"
#include "core/http/Message.h"

namespace baton::api {

/// The first language in the request's Accept-Language that Baton speaks. Browsers send the preferred one
/// first.
Language languageOf(const http::Request& request);

/// Fills in a page of resources/pages, after the head that they all share, and translates each `[[text]]`.
/// `values` must have a `title`.
http::Response htmlPage(const QString& name, Language language, QHash<QString, QString> values,
                        int status = 200);

} // namespace baton::api
