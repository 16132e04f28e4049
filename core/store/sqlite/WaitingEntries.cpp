#include "core/store/sqlite/WaitingEntries.h"

namespace baton::store {
namespace {

/// Roughly, for an entry's other fields and the maps' nodes.
constexpr qsizetype overhead = 512;

} // namespace

std::vector<JournalEntry> WaitingEntries::some(int most, qsizetype bytes) const {
    std::vector<JournalEntry> found;
    for (auto each = entries_.begin(); each != entries_.end() && std::ssize(found) < most && bytes > 0;
         ++each)
        bytes -= found.emplace_back(each->second).content.size();
    return found;
}

std::vector<JournalEntry> WaitingEntries::of(const QString& takeoverId, JournalList list) const {
    std::vector<JournalEntry> found;
    const auto end = entries_.upper_bound({takeoverId, list, INT_MAX});
    for (auto each = entries_.lower_bound({takeoverId, list, 0}); each != end; ++each)
        found.push_back(each->second);
    return found;
}

void WaitingEntries::put(const JournalEntry& entry) {
    remove(entry);
    Room& room = roomFor(entry.list);
    const qsizetype size = entry.content.size() + overhead;
    entries_.emplace(placeOf(entry), entry);
    room.sizesByAge.emplace(std::pair(entry.at, placeOf(entry)), size);
    for (room.free -= size; room.free < 0;)
        remove(room.sizesByAge.begin()->first.second);
}

void WaitingEntries::removeAllOf(const QString& takeoverId) {
    for (const JournalList list : {JournalList::Messages, JournalList::Steps, JournalList::Pictures})
        for (const JournalEntry& entry : of(takeoverId, list))
            remove(entry);
}

void WaitingEntries::removeExpired(TimePoint now) {
    for (Room* room : {&pictures_, &text_})
        while (!room->sizesByAge.empty() && room->sizesByAge.begin()->first.first + lifetime <= now)
            remove(room->sizesByAge.begin()->first.second);
}

void WaitingEntries::remove(Place place) {
    const auto removed = entries_.extract(place);
    if (!removed)
        return;
    Room& room = roomFor(removed.mapped().list);
    room.free += room.sizesByAge.extract({removed.mapped().at, std::move(place)}).mapped();
}

} // namespace baton::store
