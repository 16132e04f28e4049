#include "core/http/Parser.h"

#include "core/types/Limits.h"

// Only these parts of Beast: the whole of it takes a minute to compile.
#include <boost/beast/http/parser.hpp>

namespace baton::http {
namespace {

namespace beast = boost::beast::http;

QByteArray bytesOf(boost::beast::string_view text) {
    return {text.data(), static_cast<qsizetype>(text.size())};
}

/// Beast's Body concept, so that the handler gets the bytes with no further copy.
struct SharedBody {
    using value_type = QByteArray;

    struct reader {
        template <class Head>
        reader(Head& /*head*/, QByteArray& target) : body(target) {}

        void init(const boost::optional<std::uint64_t>& length, boost::system::error_code& problem) {
            body.reserve(static_cast<qsizetype>(length.value_or(0)));
            problem = {};
        }
        template <class Buffers>
        std::size_t put(const Buffers& buffers, boost::system::error_code& problem) {
            const boost::asio::const_buffer bytes = *boost::asio::buffer_sequence_begin(buffers);
            body.append(static_cast<const char*>(bytes.data()), static_cast<qsizetype>(bytes.size()));
            problem = {};
            return bytes.size();
        }
        static void finish(boost::system::error_code& problem) { problem = {}; }

        QByteArray& body;
    };
};

} // namespace

struct Parser::Beast {
    beast::request_parser<SharedBody> parser;

    qsizetype limit = 0;

    Error tooLarge() const {
        return {ErrorCode::TooLarge, Message("The body is larger than %1 bytes.").arg(limit)};
    }

    qsizetype put(QByteArrayView bytes) {
        boost::system::error_code problem;
        const auto used = parser.put(boost::asio::const_buffer(bytes.data(), bytes.size()), problem);
        if (problem == beast::error::body_limit)
            throw tooLarge();
        if (problem && problem != beast::error::need_more)
            throw Error(ErrorCode::Validation,
                        Message("The request is not valid HTTP: %1.").arg(problem.message().c_str()));
        return static_cast<qsizetype>(used);
    }
};

Parser::Parser(QByteArrayView head) : beast_(std::make_unique<Beast>()) {
    beast_->parser.header_limit(limits::httpHead);
    beast_->parser.body_limit(std::numeric_limits<std::uint64_t>::max());
    beast_->put(head);
    if (!beast_->parser.is_header_done())
        throw Error(ErrorCode::Validation, "The request is not valid HTTP.");
    beast_->parser.eager(true);
}

Parser::~Parser() = default;

qsizetype Parser::limitBody(qsizetype bytes) {
    beast_->limit = bytes;
    beast_->parser.body_limit(bytes);
    if (std::cmp_greater(beast_->parser.content_length().value_or(0), bytes))
        throw beast_->tooLarge();
    return static_cast<qsizetype>(beast_->parser.content_length().value_or(bytes));
}

qsizetype Parser::feedBody(QByteArrayView bytes) {
    return beast_->put(bytes);
}

bool Parser::isDone() const {
    return beast_->parser.is_done();
}

bool Parser::keepsAlive() const {
    return beast_->parser.keep_alive();
}

Request Parser::request() const {
    const auto& message = beast_->parser.get();
    const QByteArray target = bytesOf(message.target());
    const auto mark = target.contains('?') ? target.indexOf('?') : target.size();
    Request request{.method = bytesOf(message.method_string()),
                    .path = target.left(mark),
                    .rawQuery = target.mid(mark + 1),
                    .query = parseForm(target.mid(mark + 1)),
                    .body = message.body()};
    for (const auto& field : message) {
        QByteArray& value = request.headers[bytesOf(field.name_string()).toLower()];
        value += (value.isEmpty() ? "" : ", ") + bytesOf(field.value());
    }
    return request;
}

QByteArray headOf(const Response& response, bool keepAlive) {
    QByteArray text = "HTTP/1.1 " + QByteArray::number(response.status) + ' ' +
                      bytesOf(beast::obsolete_reason(beast::int_to_status(response.status))) + "\r\n";
    for (const auto& [name, value] : response.headers)
        text += name + ": " + value + "\r\n";
    if (!response.stream)
        text += "Content-Length: " + QByteArray::number(response.body.size()) + "\r\n";
    text += "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n";
    text += keepAlive ? "Connection: keep-alive\r\n\r\n" : "Connection: close\r\n\r\n";
    return text;
}

} // namespace baton::http
