#pragma once

#include "core/broker/Takeovers.h"

#include <QPointer>

#include <functional>
#include <map>

namespace baton::operation {

/// Takes what a takeover's pages hand over to the console that holds it, and to no other. News of a file
/// waits while that console has no live view, as when its window is hidden. Copied text does not. Each new
/// view hears of all downloads again, since a report can be lost with a connection.
class HandoverRoute : public QObject {
    Q_OBJECT

public:
    using Delivery = std::function<void(const protocol::Handover&)>;

    /// The one route of an open takeover, which its pages own.
    static HandoverRoute& of(broker::Takeovers& takeovers, const QString& takeoverId);

    /// `delivery` is called for as long as `view` lives, whenever `seat` holds the takeover.
    void join(const std::string& seat, QObject* view, const Delivery& delivery);
    bool isHeldBy(const std::string& seat) const;

private:
    struct Receiver {
        QPointer<QObject> view;
        Delivery delivery;
        /// The latest state of each file, the oldest first.
        std::vector<protocol::OfferedFile> files;
    };

    HandoverRoute(broker::Takeovers& takeovers, const QString& takeoverId);
    void pass(const protocol::Handover& handover);

    broker::Takeovers& takeovers_;
    QString takeoverId_;
    /// By seat.
    std::map<std::string, Receiver> receivers_;
};

} // namespace baton::operation
