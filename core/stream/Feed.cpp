#include "core/stream/Feed.h"

#include "core/stream/TileFeed.h"
#include "core/stream/WholeFeed.h"

namespace baton::stream {

LaterPtr<Feed> makeFeed(const Reception& reception, int jpegQuality, Workers& workers) {
    if (reception.meter)
        return makeLater<TileFeed>(reception, jpegQuality, workers);
    return makeLater<WholeFeed>(reception.memory, jpegQuality, workers);
}

} // namespace baton::stream
