#pragma once

#include "core/page/Picture.h"

#include <utility>

namespace baton::stream {

/// The picture that waits to be sent. Its damage includes that of the pictures which it has replaced.
class NewestPicture {
public:
    void put(page::Picture picture) {
        if (picture.pixels != picture_.pixels)
            picture.damage = {{}, picture.size};
        else if (isWaiting_)
            picture.damage |= picture_.damage;
        picture_ = std::move(picture);
        isWaiting_ = true;
    }

    bool isWaiting() const { return isWaiting_; }
    const page::Picture& picture() const { return picture_; }

    page::Picture take() {
        isWaiting_ = false;
        return picture_;
    }

private:
    page::Picture picture_;
    bool isWaiting_ = false;
};

} // namespace baton::stream
