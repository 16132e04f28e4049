#pragma once

#include "core/async/Ownership.h"
#include "core/async/Task.h"
#include "core/page/Picture.h"

#include <QObject>

#include <optional>

namespace baton::page {

enum class ImageFormat { Jpeg, Png };

/// Where the pictures of one tab come from. The source never waits for a viewer.
class PictureSource : public QObject {
    Q_OBJECT

public:
    static constexpr Duration screenshotTime = 15s;

    /// Pictures come only while a lease lives.
    [[nodiscard]] virtual Lease watch() = 0;
    /// A still page sends no more pictures, so a viewer that joins late starts from this one.
    virtual const std::optional<Picture>& latest() const = 0;
    /// The latest picture as a JPEG. Empty if there is none.
    virtual Task<QByteArray> latestJpeg() = 0;
    /// A fresh picture of what is in view, whether or not anybody watches.
    virtual Task<QByteArray> screenshot(ImageFormat format, Duration timeout) = 0;

signals:
    void pictured(const baton::page::Picture& picture);
};

} // namespace baton::page
