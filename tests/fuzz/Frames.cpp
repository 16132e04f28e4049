// The input is tried as a frame. It is also read as a recipe for a sound frame and for damage to it, which
// reaches every field whatever the layout is.

#include "core/protocol/Frame.h"
#include "core/types/Limits.h"
#include "tests/fuzz/Fuzz.h"

using namespace baton;
using namespace baton::fuzz;
using namespace baton::protocol;

namespace {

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

Frame soundFrame(Recipe& recipe) {
    constexpr QSize largest(limits::pictureSide, limits::pictureSide);
    Frame frame;
    frame.view = recipe.number(0, 65535);
    frame.size = recipe.size(largest);
    frame.pageSize = recipe.size(largest);
    for (int left = recipe.number(1, 4); left > 0; --left) {
        const QSize size = recipe.size(frame.size);
        const QPoint corner{recipe.number(0, frame.size.width() - size.width()),
                            recipe.number(0, frame.size.height() - size.height())};
        Patch& patch = frame.patches.emplace_back();
        patch.area = {corner, size};
        patch.jpeg = "\xFF" + recipe.bytes(recipe.number(0, 8));
    }
    return frame;
}

void checkDecoding(const QByteArray& message) {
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
    }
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
