#pragma once

#include "core/base/Error.h"
#include "core/vault/StorageState.h"

/// What the readers of every format share.
namespace baton::vault {

/// Far more than a browser keeps. In memory a cookie takes many times the room of its shortest line.
inline void checkCookieCount(qsizetype count) {
    if (constexpr qsizetype most = 100000; count > most)
        throw Error(ErrorCode::TooLarge, QString("A state can have at most %1 cookies.").arg(most));
}

/// A domain with its leading dot, or without.
inline QString scopedDomain(const QString& domain, bool withSubdomains) {
    if (withSubdomains)
        return domain.startsWith('.') ? domain : '.' + domain;
    const auto host =
        std::ranges::find_if(domain, [](QChar mark) { return mark != u'.' && !mark.isSpace(); });
    return domain.mid(host - domain.begin());
}

} // namespace baton::vault
