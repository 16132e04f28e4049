#include "core/stream/PictureCoder.h"

#include "core/stream/Differences.h"
#include "core/stream/JpegDecoder.h"

#include <utility>

namespace baton::stream {

void PictureCoder::take(const page::Picture& picture) {
    if (!picture.pixels) {
        jpeg_ = picture.jpeg;
        pixels_ = {};
        damage_ = {};
        return;
    }
    QRect damage = picture.damage & pixels_.rect();
    if (pixels_.size != picture.size) {
        pixels_ = Raster(picture.size);
        damage = pixels_.rect();
    }
    copyOpaque(picture.pixels->data(), pixels_.values.data(), picture.size.width(), damage);
    damage_ = (damage_ | damage) & pixels_.rect();
}

std::vector<protocol::Patch> PictureCoder::update(qsizetype budget, Instant now) {
    const QRect damage = std::exchange(damage_, {});
    if (takesRectangles_ && !pixels_.size.isEmpty())
        return updateRectangles(damage, budget, now);
    if (!damage.isEmpty())
        jpeg_ = encodeJpeg(pixels_, pixels_.rect(), jpegQuality_);
    return updateTiles(budget, now);
}

std::optional<Instant> PictureCoder::nextSharpening() const {
    return rectangles_ ? rectangles_->nextSharpening() : tiles_.nextSharpening();
}

std::vector<protocol::Patch> PictureCoder::updateTiles(qsizetype budget, Instant now) {
    if (rectangles_ && rectangles_->sent().size == JpegDecoder().sizeOf(jpeg_))
        tiles_.assumeDrafts(jpeg_, findAlikeTiles(rectangles_->sent(), decodeJpeg(jpeg_)), now);
    rectangles_.reset();
    sentJpeg_ = jpeg_;
    return tiles_.update(jpeg_, budget, now);
}

std::vector<protocol::Patch> PictureCoder::updateRectangles(QRect damage, qsizetype budget, Instant now) {
    if (!rectangles_ || rectangles_->sent().size != pixels_.size) {
        rectangles_.emplace(pixels_.size);
        damage = pixels_.rect();
        if (!sentJpeg_.isEmpty() && JpegDecoder().sizeOf(sentJpeg_) == pixels_.size)
            rectangles_->assumeDrafts(pixels_, findAlikeTiles(decodeJpeg(sentJpeg_), pixels_), now);
        tiles_ = {};
        jpeg_.clear();
        sentJpeg_.clear();
    }
    return rectangles_->update(pixels_, damage, budget, now);
}

} // namespace baton::stream
