#include "core/operator/HandoverRoute.h"

namespace baton::operation {
namespace {

constexpr std::size_t mostKeptFiles = 100;

void keepFile(std::vector<protocol::OfferedFile>& files, const protocol::OfferedFile& file) {
    std::erase_if(files, [&file](const protocol::OfferedFile& each) { return each.id == file.id; });
    if (files.size() == mostKeptFiles)
        files.erase(files.begin());
    files.push_back(file);
}

} // namespace

HandoverRoute& HandoverRoute::of(broker::Takeovers& takeovers, const QString& takeoverId) {
    auto* found =
        takeovers.pages(takeoverId)->findChild<HandoverRoute*>(QString(), Qt::FindDirectChildrenOnly);
    return found ? *found : *new HandoverRoute(takeovers, takeoverId);
}

HandoverRoute::HandoverRoute(broker::Takeovers& takeovers, const QString& takeoverId)
    : QObject(takeovers.pages(takeoverId)), takeovers_(takeovers), takeoverId_(takeoverId) {
    const broker::TakeoverPages* pages = takeovers.pages(takeoverId);
    connect(pages, &broker::TakeoverPages::handedOver, this, &HandoverRoute::pass);
    connect(pages, &broker::TakeoverPages::finished, this, [this] { receivers_.clear(); });
    connect(&takeovers.queue(), &broker::Queue::changed, this, [this] {
        for (auto& [seat, receiver] : receivers_)
            if (!receiver.files.empty() && !isHeldBy(seat))
                receiver.files.clear();
    });
}

void HandoverRoute::join(const std::string& seat, QObject* view, const Delivery& delivery) {
    std::erase_if(receivers_,
                  [this](const auto& each) { return !each.second.view && !isHeldBy(each.first); });
    const Receiver earlier = std::exchange(receivers_[seat], {view, delivery});
    for (const protocol::OfferedFile& file : earlier.files)
        pass({.file = file});
}

bool HandoverRoute::isHeldBy(const std::string& seat) const {
    const Takeover* held = takeovers_.queue().heldBy(seat);
    return held && held->id == takeoverId_;
}

void HandoverRoute::pass(const protocol::Handover& handover) {
    const auto holder =
        std::ranges::find_if(receivers_, [this](const auto& each) { return isHeldBy(each.first); });
    if (holder == receivers_.end())
        return;
    Receiver& receiver = holder->second;
    if (handover.file && (!receiver.view || handover.file->purpose == protocol::FilePurpose::Download))
        keepFile(receiver.files, *handover.file);
    if (receiver.view)
        receiver.delivery(handover);
}

} // namespace baton::operation
