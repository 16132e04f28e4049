#include "core/protocol/Frame.h"

#include "core/errors/Error.h"
#include "core/types/Limits.h"

#include <QDataStream>
#include <QIODevice>

namespace baton::protocol {
namespace {

constexpr quint8 frameKind = 1;
constexpr quint8 jpegFormat = 1;
constexpr quint8 halvedFormat = 2;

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

} // namespace

QByteArray encodeFrame(const Frame& frame) {
    QByteArray message;
    QDataStream out(&message, QIODevice::WriteOnly);
    out << frameKind << static_cast<qint32>(frame.view);
    writePair(out, frame.size.width(), frame.size.height());
    writePair(out, frame.pageSize.width(), frame.pageSize.height());
    out << static_cast<quint16>(frame.patches.size());
    for (const Patch& patch : frame.patches) {
        writePair(out, patch.area.x(), patch.area.y());
        writePair(out, patch.area.width(), patch.area.height());
        out << (patch.halved ? halvedFormat : jpegFormat) << patch.jpeg;
    }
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
    for (int left = next<quint16>(in); left > 0; --left) {
        const auto corner = readPair<QPoint>(in);
        const QRect area(corner, readPair<QSize>(in));
        const auto format = next<quint8>(in);
        expect(!area.isEmpty() && QRect({}, frame.size).contains(area));
        expect(format == jpegFormat || format == halvedFormat);
        frame.patches.push_back({area, next<QByteArray>(in), format == halvedFormat});
    }
    expect(in.status() == QDataStream::Ok && in.atEnd());
    return frame;
}

} // namespace baton::protocol
