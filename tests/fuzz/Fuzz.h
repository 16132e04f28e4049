#pragma once

#include "core/errors/Error.h"

#include <QByteArray>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>

/// Each target defines this. libFuzzer calls it, or else Replay.cpp does.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace baton::fuzz {

/// No copy and no closing NUL, so that the sanitizer sees a read past the end.
inline QByteArray bytesOf(const std::uint8_t* data, std::size_t size) {
    return QByteArray::fromRawData(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
}

inline void check(bool holds, const char* property) {
    if (holds)
        return;
    std::fprintf(stderr, "This does not hold: %s\n", property);
    std::abort();
}

/// What `read` gives, or nothing if it refuses with an `Error`. Any other exception ends the program.
template <class Read>
auto unlessRefused(Read read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const Error& error) {
        check(error.code() != ErrorCode::Internal && !error.cause().isEmpty(), "a refusal names its cause");
        return std::nullopt;
    }
}

} // namespace baton::fuzz
