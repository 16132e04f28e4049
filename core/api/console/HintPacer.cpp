#include "core/api/console/HintPacer.h"

#include "core/protocol/Wire.h"
#include "core/types/Time.h"

#include <utility>

namespace baton::api {
namespace {

using protocol::Hint;

constexpr Duration caretPause = 500ms;

bool hasOnlyCaret(const Hint& hint) {
    return protocol::encode(hint) == protocol::encode(Hint{.view = hint.view, .caret = hint.caret});
}

} // namespace

HintPacer::HintPacer(std::function<void(const Hint&)> send) : send_(std::move(send)) {
    pause_.setSingleShot(true);
    pause_.callOnTimeout([this] {
        if (const auto hint = std::exchange(waiting_, std::nullopt))
            sendCaret(*hint);
    });
}

void HintPacer::pass(const Hint& hint) {
    if (!hint.caret)
        return send_(hint);
    if (pause_.isActive() && hint.view == sent_.view && hint.caret->y == sent_.caret->y && hasOnlyCaret(hint))
        waiting_ = hint;
    else
        sendCaret(hint);
}

void HintPacer::sendCaret(const Hint& hint) {
    sent_ = hint;
    waiting_.reset();
    pause_.start(caretPause);
    send_(hint);
}

} // namespace baton::api
