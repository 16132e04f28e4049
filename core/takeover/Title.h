#pragma once

#include <QString>

namespace baton {

/// A title for the queue, for a dialect whose requests have instructions alone.
inline QString titleOf(const QString& instructions) {
    constexpr qsizetype longest = 80;
    const QString line = instructions.trimmed().section('\n', 0, 0).simplified();
    if (line.isEmpty())
        return "The agent needs a person";
    const qsizetype space = line.lastIndexOf(' ', longest);
    return line.size() <= longest ? line : line.left(space > 0 ? space : longest) + "…";
}

} // namespace baton
