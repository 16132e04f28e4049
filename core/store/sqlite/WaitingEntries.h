#pragma once

#include "core/types/Limits.h"
#include "core/store/sqlite/JournalEntry.h"

#include <map>
#include <vector>

namespace baton::store {

/// The journal's entries that wait in memory for a key. Pictures have room of their own, so that they push
/// out no chat. When there is no more room, the oldest go.
class WaitingEntries {
public:
    static constexpr Duration lifetime = 1h;
    static constexpr qsizetype pictureBytes = 48 * limits::mebibyte;
    static constexpr qsizetype textBytes = 16 * limits::mebibyte;

    bool isEmpty() const { return entries_.empty(); }
    /// So many at most, and no more once they have so many bytes.
    std::vector<JournalEntry> some(int most, qsizetype bytes) const;
    /// By number.
    std::vector<JournalEntry> of(const QString& takeoverId, JournalList list) const;

    /// Replaces the one of that number.
    void put(const JournalEntry& entry);
    void remove(const JournalEntry& entry) { remove(placeOf(entry)); }
    void removeAllOf(const QString& takeoverId);
    void removeExpired(TimePoint now);

private:
    using Place = std::tuple<QString, JournalList, int>;
    struct Room {
        qsizetype free = 0;
        std::map<std::pair<TimePoint, Place>, qsizetype> sizesByAge;
    };

    static Place placeOf(const JournalEntry& entry) { return {entry.takeoverId, entry.list, entry.number}; }
    Room& roomFor(JournalList list) { return list == JournalList::Pictures ? pictures_ : text_; }
    void remove(Place place);

    std::map<Place, JournalEntry> entries_;
    Room pictures_{pictureBytes};
    Room text_{textBytes};
};

} // namespace baton::store
