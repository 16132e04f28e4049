#pragma once

#include "core/http/Message.h"

namespace baton::api {

/// A page of resources/pages, after the head that they share. Each needs a `title`.
inline http::Response page(const QString& name, const QHash<QString, QString>& values, int status = 200) {
    return http::Response::html(http::fillPage(":/pages/head.html", values) +
                                    http::fillPage(":/pages/" + name + ".html", values),
                                status);
}

} // namespace baton::api
