#include "core/chromium/tab/Base64.h"

#include <array>
#include <string_view>

namespace baton::chromium {
namespace {

// Survives every shift below, and lies outside the 24 bits of a group.
constexpr quint64 notBase64 = 1U << 24U;

constexpr auto sextets = [] {
    std::array<quint64, 256> table{};
    table.fill(notBase64);
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (std::size_t i = 0; i < alphabet.size(); ++i)
        table[static_cast<uchar>(alphabet[i])] = i;
    return table;
}();

inline quint64 decodeGroup(const char* in, char* out) {
    const auto at = [in](int i) { return sextets[static_cast<uchar>(in[i])]; };
    const quint64 group = at(0) << 18U | at(1) << 12U | at(2) << 6U | at(3);
    out[0] = static_cast<char>(group >> 16U);
    out[1] = static_cast<char>(group >> 8U);
    out[2] = static_cast<char>(group);
    return group;
}

} // namespace

QByteArray decodeBase64(QByteArrayView text) {
    if (text.isEmpty() || text.size() % 4 != 0)
        return {};
    QByteArray bytes(text.size() / 4 * 3, Qt::Uninitialized);
    char* out = bytes.data();
    quint64 seen = 0;
    for (const char* in = text.begin(); in != text.end() - 4; in += 4, out += 3)
        seen |= decodeGroup(in, out);

    const qsizetype padding = text.endsWith("==") ? 2 : text.endsWith('=') ? 1 : 0;
    const QByteArray last = text.last(4).chopped(padding).toByteArray().leftJustified(4, 'A');
    seen |= decodeGroup(last.constData(), out);
    bytes.chop(padding);
    return seen < notBase64 ? bytes : QByteArray();
}

} // namespace baton::chromium
