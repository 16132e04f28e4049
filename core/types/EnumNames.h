#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace baton {

/// An enum that is stored or sent by name. It declares `namesOf(E)` beside itself: one string literal
/// per enumerator, in order.
template <class E>
concept NamedEnum = requires(E value) { namesOf(value); };

template <NamedEnum E>
constexpr const char* nameOf(E value) {
    return namesOf(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum E>
constexpr std::optional<E> enumNamed(std::string_view name) {
    constexpr auto names = namesOf(E{});
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<E>(found - names.begin()));
}

} // namespace baton
