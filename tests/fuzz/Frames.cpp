// The input is tried as a frame. It is also read as a recipe for a sound frame and for damage to it, which
// reaches every field whatever the layout is. Whatever passes for a frame is painted.

#include "core/protocol/Frame.h"
#include "core/stream/Lossless.h"
#include "core/stream/PatchPainter.h"
#include "core/types/Limits.h"
#include "tests/fuzz/Fuzz.h"

using namespace baton;
using namespace baton::fuzz;
using namespace baton::protocol;
using namespace baton::stream;

namespace {

/// A larger picture is not painted, because that would slow the search down.
constexpr QSize largestPainted(96, 96);

class Recipe {
public:
    explicit Recipe(QByteArray bytes) : left_(std::move(bytes)) {}

    bool isDone() const { return left_.isEmpty(); }

    QByteArray bytes(qsizetype most) { return std::exchange(left_, left_.mid(most)).left(most); }

    int number(int least, int most) {
        int value = 0;
        for (const char byte : bytes(2))
            value = value * 256 + static_cast<uchar>(byte);
        return least + value % (most - least + 1);
    }

    QSize size(QSize most) { return {number(1, most.width()), number(1, most.height())}; }

private:
    QByteArray left_;
};

QRect areaWithin(Recipe& recipe, QSize whole, QSize size) {
    return {QPoint{recipe.number(0, whole.width() - size.width()),
                   recipe.number(0, whole.height() - size.height())},
            size};
}

Patch losslessPatch(Recipe& recipe, QSize size, const QRect& area) {
    Raster page(size);
    const quint32 colours = recipe.number(1, 600);
    const quint32 step = recipe.number(1, 65535);
    for (quint32 i = 0; i < page.values.size(); ++i)
        page.values[i] = opaque | i % colours * step;
    const Patch patch = LosslessEncoder().encode(page, area);
    Raster canvas = page;
    canvas.fill(area, 0);
    check(paintLossless(patch, canvas.values.data(), size.width()) && canvas.values == page.values,
          "a lossless patch gives its pixels back");
    return patch;
}

Frame soundFrame(Recipe& recipe) {
    constexpr QSize largest(limits::pictureSide, limits::pictureSide);
    Frame frame;
    frame.view = recipe.number(0, 65535);
    const bool isSmall = frame.view % 4 != 0;
    frame.size = recipe.size(isSmall ? largestPainted : largest);
    frame.pageSize = recipe.size(largest);
    for (int left = recipe.number(1, 4); left > 0; --left) {
        const QRect area = areaWithin(recipe, frame.size, recipe.size(frame.size));
        const int kind = recipe.number(0, isSmall ? 3 : 1);
        if (kind == 0)
            frame.patches.push_back({area, "\xFF" + recipe.bytes(recipe.number(0, 8))});
        else if (kind == 1)
            frame.patches.push_back(
                {area, {}, PatchFormat::Copy, areaWithin(recipe, frame.size, area.size()).topLeft()});
        else if (kind == 2)
            frame.patches.push_back(losslessPatch(recipe, frame.size, area));
        else
            frame.patches.push_back({area, {}, PatchFormat::Shared});
    }
    return frame;
}

void checkPainting(Frame frame) {
    const auto shared = std::make_shared<Raster>(frame.size);
    frame.shared = {shared, shared->values.data()};
    for (const Patch& patch : frame.patches) {
        Raster canvas(frame.size);
        PatchPainter().paint(frame, patch, canvas.values.data());
        canvas.fill(patch.area, 0);
        check(canvas.values == shared->values, "a patch paints nothing outside its area");
    }
}

void checkDecoding(const QByteArray& message) {
    if (const auto offer = unlessRefused([&] { return decodeOffer(message); }); offer && *offer)
        check(decodeOffer(encodeOffer(**offer)) == *offer, "an offer that was read survives the wire");
    const auto frame = unlessRefused([&] { return decodeFrame(message); });
    if (!frame)
        return;
    const auto [width, height] = std::pair(frame->size.width(), frame->size.height());
    check(width > 0 && height > 0 && std::max(width, height) <= limits::pictureSide,
          "a picture's sides are within the limit");
    check(!frame->pageSize.isEmpty(), "the page has a size");
    for (const Patch& patch : frame->patches) {
        const QRect& area = patch.area;
        check(area.x() >= 0 && area.y() >= 0 && area.width() > 0 && area.height() > 0 &&
                  area.x() + area.width() <= width && area.y() + area.height() <= height,
              "a patch lies inside the picture");
        check(patch.from.x() + area.width() <= width && patch.from.y() + area.height() <= height,
              "a copy's source lies inside the picture");
    }
    if (pixelCount(frame->size) <= pixelCount(largestPainted))
        checkPainting(*frame);
    check(decodeFrame(encodeFrame(*frame)) == *frame, "a frame that was read survives the wire");
}

} // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    checkDecoding(bytesOf(data, size));

    Recipe recipe(bytesOf(data, size));
    const Frame frame = soundFrame(recipe);
    QByteArray message = encodeFrame(frame);
    check(decodeFrame(message) == frame, "a sound frame survives the wire");
    const int last = static_cast<int>(message.size()) - 1;
    const QByteArray cut = message.first(recipe.number(0, last));
    check(!unlessRefused([&] { return decodeFrame(cut); }), "a frame that was cut short is refused");
    for (int left = 8; left > 0 && !recipe.isDone(); --left) {
        const int place = recipe.number(0, last);
        message[place] = static_cast<char>(recipe.number(0, 255));
        checkDecoding(message);
    }
    return 0;
}
