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

    /// Call it before `feedBody`. It throws at once if the head announces more, and else gives the most that
    /// can come.
    qsizetype limitBody(qsizetype bytes);

    /// How many bytes it used, which is 0 if it needs more first.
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
