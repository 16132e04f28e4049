#pragma once

#include "core/http/Message.h"

#include <memory>

namespace baton::http {

/// Reads one request within the limits on head and body. It throws for anything else.
class Parser {
public:
    /// `head` runs up to and including the blank line.
    explicit Parser(QByteArrayView head);
    ~Parser();

    /// Call this before `feedBody`. Throws if the head announces a larger body, and otherwise returns the
    /// most bytes that can come.
    qsizetype limitBody(qsizetype bytes);

    /// Returns how many bytes were used, or 0 if the parser needs more first.
    qsizetype feedBody(QByteArrayView bytes);

    bool isDone() const;
    bool keepsAlive() const;
    Request request() const;

private:
    struct Beast;
    std::unique_ptr<Beast> beast_;
};

/// The status line and the headers.
QByteArray headOf(const Response& response, bool keepAlive);

} // namespace baton::http
