#include "core/protocol/Frame.h"

#include "core/errors/Error.h"
#include "core/types/Limits.h"

#include <QDataStream>
#include <QIODevice>

namespace baton::protocol {
namespace {

constexpr quint8 frameKind = 1;
constexpr quint8 offerKind = 2;
/// How often the patches of one frame may cover the picture. A few bytes of copies could otherwise keep a
/// console busy for hours.
constexpr int mostLayers = 16;

void writePair(QDataStream& out, int first, int second) {
    out << static_cast<quint16>(first) << static_cast<quint16>(second);
}

template <class T>
T next(QDataStream& in) {
    T value{};
    in >> value;
    return value;
}

template <class Pair>
Pair readPair(QDataStream& in) {
    const int first = next<quint16>(in);
    return {first, next<quint16>(in)};
}

void expect(bool holds) {
    if (!holds)
        throw Error(ErrorCode::Validation, "The broker sent a damaged picture.");
}

void writePatch(QDataStream& out, const Patch& patch) {
    writePair(out, patch.area.x(), patch.area.y());
    writePair(out, patch.area.width(), patch.area.height());
    out << static_cast<quint8>(patch.format);
    if (patch.format != PatchFormat::Copy) {
        out.writeBytes(patch.data.constData(), patch.data.size());
        return;
    }
    out << quint32{4};
    writePair(out, patch.from.x(), patch.from.y());
}

Patch readPatch(QDataStream& in, const QRect& picture) {
    const auto corner = readPair<QPoint>(in);
    Patch patch{{corner, readPair<QSize>(in)}};
    expect(!patch.area.isEmpty() && picture.contains(patch.area));
    patch.format = static_cast<PatchFormat>(next<quint8>(in));
    expect(patch.format >= PatchFormat::Jpeg && patch.format <= PatchFormat::Shared);
    if (patch.format == PatchFormat::Copy) {
        expect(next<quint32>(in) == 4);
        patch.from = readPair<QPoint>(in);
        expect(picture.contains(QRect(patch.from, patch.area.size())));
    } else {
        patch.data = next<QByteArray>(in);
    }
    if (patch.format == PatchFormat::Shared)
        expect(patch.data.isEmpty() && pixelCount(picture.size()) <= sharedPixels);
    return patch;
}

} // namespace

QByteArray encodeFrame(const Frame& frame) {
    QByteArray message;
    QDataStream out(&message, QIODevice::WriteOnly);
    out << frameKind << static_cast<qint32>(frame.view);
    writePair(out, frame.size.width(), frame.size.height());
    writePair(out, frame.pageSize.width(), frame.pageSize.height());
    out << static_cast<quint16>(frame.patches.size());
    for (const Patch& patch : frame.patches)
        writePatch(out, patch);
    return message;
}

Frame decodeFrame(const QByteArray& message) {
    QDataStream in(message);
    expect(next<quint8>(in) == frameKind);
    Frame frame;
    frame.view = next<qint32>(in);
    frame.size = readPair<QSize>(in);
    frame.pageSize = readPair<QSize>(in);
    expect(!frame.size.isEmpty() && !frame.pageSize.isEmpty());
    expect(frame.size.width() <= limits::pictureSide && frame.size.height() <= limits::pictureSide);
    qsizetype pixels = 0;
    for (int left = next<quint16>(in); left > 0; --left)
        pixels += pixelCount(frame.patches.emplace_back(readPatch(in, {{}, frame.size})).area.size());
    expect(in.status() == QDataStream::Ok && in.atEnd() && pixels <= mostLayers * pixelCount(frame.size));
    return frame;
}

QByteArray encodeOffer(const MemoryOffer& offer) {
    QByteArray message;
    QDataStream out(&message, QIODevice::WriteOnly);
    out << offerKind << qint32{offer.process} << qint32{offer.descriptor} << offer.nonce;
    return message;
}

std::optional<MemoryOffer> decodeOffer(const QByteArray& message) {
    if (!message.startsWith(static_cast<char>(offerKind)))
        return std::nullopt;
    QDataStream in(message.sliced(1));
    MemoryOffer offer;
    in >> offer.process >> offer.descriptor >> offer.nonce;
    expect(in.status() == QDataStream::Ok && in.atEnd());
    return offer;
}

} // namespace baton::protocol
