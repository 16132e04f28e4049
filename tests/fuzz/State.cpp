// The input is a file to import. The vault stores an export and imports it to load it, so whatever is
// accepted must come back the same.

#include "core/vault/StateExport.h"
#include "core/vault/StateImport.h"
#include "tests/fuzz/Fuzz.h"

#include <cmath>
#include <map>

using namespace baton;
using namespace baton::fuzz;
using namespace baton::vault;

namespace {

std::optional<StorageState> tryImport(const QByteArray& text) {
    return unlessRefused([&] { return importState(text); });
}

/// In order of name, and with only the last item of each.
std::optional<StorageState> withItemsAsMaps(std::optional<StorageState> state) {
    if (!state)
        return state;
    for (OriginStorage& origin : state->origins) {
        for (Items* items : {&origin.localStorage, &origin.sessionStorage}) {
            const std::map<QString, QString> map(items->rbegin(), items->rend());
            items->assign(map.begin(), map.end());
        }
    }
    return state;
}

/// What a cookies.txt can hold of two cookies is the same.
bool isSameLine(const Cookie& one, const Cookie& other) {
    const auto lineOf = [](const Cookie& cookie) {
        return std::tuple(cookie.name, cookie.value, cookie.domain, cookie.path, cookie.secure,
                          cookie.httpOnly, cookie.expires.has_value());
    };
    return lineOf(one) == lineOf(other) && std::abs(one.expires.value_or(0) - other.expires.value_or(0)) <= 1;
}

} // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto state = tryImport(bytesOf(data, size));
    if (!state)
        return 0;
    check(tryImport(exportState(*state)) == state, "a state survives Playwright's format");
    check(withItemsAsMaps(tryImport(exportState(*state, Format::W3Pilot))) == withItemsAsMaps(state),
          "a state survives W3Pilot's format");
    const auto lines = unlessRefused([&] { return exportState(*state, Format::Netscape); });
    if (lines && !state->cookies.empty()) {
        const auto again = tryImport(*lines);
        check(again && std::ranges::equal(again->cookies, state->cookies, isSameLine),
              "cookies survive a cookies.txt");
    }
    return 0;
}
