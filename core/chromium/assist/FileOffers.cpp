#include "core/chromium/assist/FileOffers.h"

#include "core/platform/Random.h"
#include "core/types/Limits.h"

#include <algorithm>

namespace baton::assist {
namespace {

using protocol::FileState;

constexpr std::size_t mostOffers = 100;
constexpr qint64 offeredPiece = 256 * limits::kibibyte;
constexpr Duration progressInterval = 250ms;

Error offerEnded() {
    return {ErrorCode::NotFound, "That file is no longer on offer.", "Get it from the page again."};
}

} // namespace

QString FileOffers::begin(protocol::FilePurpose purpose, const QString& name) {
    if (offers_.size() == mostOffers) {
        if (const protocol::OfferedFile oldest = offers_.front().file; oldest.state == FileState::Coming)
            fail(oldest.id, offerEnded().text());
        offers_.pop_front();
    }
    const protocol::OfferedFile file{
        .id = randomId("file"), .purpose = purpose, .name = name.right(limits::name)};
    offers_.push_back({.file = file, .nextReport = QDeadlineTimer(progressInterval)});
    emit reported(file);
    return file.id;
}

void FileOffers::noteProgress(const QString& id, qint64 received, qint64 size) {
    Offer* offer = find(id);
    if (!offer)
        return;
    offer->file.received = static_cast<double>(received);
    offer->file.size = static_cast<double>(size);
    if (offer->file.state != FileState::Coming || !offer->nextReport.hasExpired())
        return;
    offer->nextReport.setRemainingTime(progressInterval);
    emit reported(offer->file);
}

void FileOffers::append(const QString& id, const QByteArray& bytes) {
    Offer* offer = find(id);
    if (!offer)
        throw offerEnded();
    const auto isFinishedInMemory = [](const Offer& each) {
        return each.file.state == FileState::Ready && !each.pieces.empty();
    };
    while (heldBytes() + bytes.size() > limits::offeredBytes) {
        const auto oldest = std::ranges::find_if(offers_, isFinishedInMemory);
        if (oldest == offers_.end())
            throw Error(ErrorCode::TooLarge,
                        Message("The broker holds at most %1 MiB of PDFs and images for you.")
                            .arg(limits::offeredBytes / limits::mebibyte));
        offers_.erase(oldest);
    }
    const auto received = static_cast<qint64>(offer->file.received);
    offer->pieces[received] = bytes;
    noteProgress(id, received + bytes.size(), 0);
}

void FileOffers::setReader(const QString& id, Reader reader) {
    if (Offer* offer = find(id))
        offer->reader = std::move(reader);
}

Task<> FileOffers::complete(QString id, Task<> filling) {
    try {
        co_await filling;
    } catch (const Error& error) {
        fail(id, error.text());
        co_return;
    }
    if (Offer* offer = find(id)) {
        offer->file.state = FileState::Ready;
        offer->file.size = offer->file.received;
        offer->file.problem = {};
        emit reported(offer->file);
    }
}

void FileOffers::fail(const QString& id, const Message& problem) {
    if (Offer* offer = find(id)) {
        offer->pieces.clear();
        offer->file.state = FileState::Failed;
        offer->file.problem = problem;
        emit reported(offer->file);
    }
}

Task<protocol::Result> FileOffers::read(protocol::ReadFile order) {
    const Offer* offer = find(order.file);
    if (!offer)
        throw offerEnded();
    if (offer->file.state != FileState::Ready)
        throw Error(ErrorCode::Conflict, Message("That file is not ready.") + offer->file.problem);
    if (order.offset < 0 || order.offset > offer->file.size)
        throw Error::invalid("offset", "must be within the file");
    const auto offset = static_cast<qint64>(order.offset);
    const qint64 length = std::min(offeredPiece, static_cast<qint64>(offer->file.size) - offset);
    if (length == 0)
        co_return protocol::FileBytes();
    QByteArray piece;
    if (const Reader reader = offer->reader) {
        piece = co_await reader(offset, length);
    } else {
        const auto held = std::prev(offer->pieces.upper_bound(offset));
        piece = held->second.mid(offset - held->first, length);
    }
    co_return protocol::FileBytes{QString::fromLatin1(piece.toBase64())};
}

FileOffers::Offer* FileOffers::find(const QString& id) {
    const auto found = std::ranges::find(offers_, id, [](const Offer& each) { return each.file.id; });
    return found == offers_.end() ? nullptr : &*found;
}

qsizetype FileOffers::heldBytes() const {
    qsizetype sum = 0;
    for (const Offer& offer : offers_)
        sum += offer.pieces.empty() ? 0 : static_cast<qsizetype>(offer.file.received);
    return sum;
}

} // namespace baton::assist
