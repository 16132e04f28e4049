#pragma once

#include "core/protocol/Frame.h"
#include "core/stream/Instant.h"
#include "core/types/Time.h"

#include <algorithm>
#include <array>

namespace baton::stream {

/// A lossy stand-in for a change that does not fit the link.
struct Draft {
    /// A draft is replaced once its part of the page has been still for this long.
    static constexpr Span restTime = 120ms;

    /// Its size beside that of a JPEG of quality 80, for a page of text.
    double share;
    int quality;
    bool halved;

    /// The finest that takes no more than this share, or else the coarsest.
    static Draft within(double share) {
        static constexpr std::array<Draft, 7> drafts{{{1, 80, false},
                                                      {0.65, 50, false},
                                                      {0.45, 25, false},
                                                      {0.27, 70, true},
                                                      {0.18, 45, true},
                                                      {0.12, 22, true},
                                                      {0.08, 10, true}}};
        return *std::find_if(drafts.begin(), drafts.end() - 1,
                             [share](const Draft& each) { return each.share <= share; });
    }

    protocol::PatchFormat format() const {
        return halved ? protocol::PatchFormat::HalvedJpeg : protocol::PatchFormat::Jpeg;
    }
};

} // namespace baton::stream
