#pragma once

#include "core/errors/Error.h"
#include "core/vault/StorageState.h"

#include <QRegularExpression>

/// What the readers of every format share.
namespace baton::vault {

/// The limit is far above what a browser keeps. It exists because a cookie takes many times more memory than
/// its shortest line.
inline void checkCookieCount(qsizetype count) {
    if (constexpr qsizetype most = 100000; count > most)
        throw Error(ErrorCode::TooLarge, Message("A state can have at most %1 cookies.").arg(most));
}

/// Adds a domain's leading dot if the cookie goes to subdomains, and removes it otherwise.
inline QString scopedDomain(const QString& domain, bool withSubdomains) {
    if (withSubdomains)
        return domain.startsWith('.') ? domain : '.' + domain;
    const auto host =
        std::ranges::find_if(domain, [](QChar mark) { return mark != u'.' && !mark.isSpace(); });
    return domain.mid(host - domain.begin());
}

/// wget adds a port to the host. Browsers refuse that, and keep the port that set a cookie apart.
inline void movePortOutOfDomain(Cookie& cookie) {
    static const QRegularExpression form(R"(\A([^:\s]+|\[[^\]]*\]):([0-9]{1,5})\z)",
                                         QRegularExpression::UseUnicodePropertiesOption);
    if (!cookie.domain.contains(':'))
        return;
    if (const auto match = form.match(cookie.domain); match.hasMatch()) {
        cookie.extra.insert("sourcePort", match.captured(2).toInt());
        cookie.domain = match.captured(1);
    }
}

/// In seconds since 1970, or nothing for a session cookie. Tools such as yt-dlp copy the number from a
/// browser's own database, so it can be in Firefox's milliseconds, or Chromium's microseconds since 1601.
inline std::optional<double> expiryOf(double given) {
    // The end of the year 9999. Playwright refuses a whole state for a later one.
    constexpr double latest = 253402300799;
    constexpr double from1601To1970 = 11644473600;
    // Anything less is more likely a way to say "never" in seconds than a time before 2017.
    constexpr double leastMilliseconds = 1.5e12;
    if (given <= 0)
        return std::nullopt;
    const double seconds = given > from1601To1970 * 1e6 ? given / 1e6 - from1601To1970
                           : given >= leastMilliseconds ? given / 1e3
                                                        : given;
    return std::clamp(seconds, std::min(given, 1.0), latest);
}

} // namespace baton::vault
