#pragma once

#include <QString>

#include <functional>

namespace baton {

/// Whether text looks made by a machine, as a key, a hash or a UUID does, and not of words, dates and short
/// numbers.
bool looksLikeToken(const QString& text);

/// Puts `***` in place of segments of a URL's path. `isSecret` gets each in turn, decoded. The URL must have
/// no query or fragment. Its `;parameters` are removed.
QString withMaskedSegments(const QString& url, const std::function<bool(const QString&)>& isSecret);

/// Masks the path segments that look like tokens.
QString withMaskedTokens(const QString& url);

} // namespace baton
