#pragma once

#include "core/api/console/Inspections.h"
#include "core/broker/Broker.h"

namespace baton::api {

/// What a console does to a page. It reaches only the takeover that the console both holds and watches, and
/// only while the watched tab is in front. Make one for each command.
class Hands {
public:
    Hands(broker::Broker& broker, const Holder& holder, const protocol::Subject& subject);

    /// Dropped unless the page is in reach. The others throw.
    void apply(const protocol::Input& input) const;
    Task<QString> edit(const protocol::Edit& edit) const;
    Task<> answer(const protocol::Answer& answer) const;
    Task<> add(const protocol::FilePiece& piece) const;
    Task<> navigate(const protocol::Navigate& navigate) const;
    browser::ContextTabs& tabs() const;
    /// Keeps it with the takeover, and gives it in base64.
    Task<QString> screenshot() const;
    QString inspect(Inspections& inspections, const Principal& who) const;

private:
    browser::Tab& tab() const;
    assist::Assist& assist() const;

    broker::Broker& broker_;
    std::string seat_;
    QString takeoverId_;
    browser::Tab* tab_;
};

} // namespace baton::api
