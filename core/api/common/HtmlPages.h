#pragma once

#include "core/errors/Language.h"
#include "core/http/Message.h"

namespace baton::api {

/// By its Accept-Language, which browsers send in the order of preference.
Language languageOf(const http::Request& request);

/// A page of resources/pages, after the head that they share, with each `[[text]]` translated. Each needs a
/// `title`.
http::Response page(const QString& name, Language language, QHash<QString, QString> values, int status = 200);

} // namespace baton::api
