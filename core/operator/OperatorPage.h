#pragma once

#include "core/api/cdp/InspectorRoute.h"
#include "core/broker/Broker.h"

namespace baton::api {

/// What a console does to a page. It reaches only the takeover that the console both holds and watches, and
/// only while the watched tab is in front. Make one for each command.
class OperatorPage {
public:
    OperatorPage(broker::Broker& broker, const Holder& holder, const protocol::Subject& subject);

    /// Dropped unless the page is in reach. The others throw.
    void apply(const protocol::Input& input) const;
    Task<QString> edit(const protocol::Edit& edit) const;
    Task<> answer(const protocol::Answer& answer) const;
    Task<> add(const protocol::FilePiece& piece) const;
    Task<> navigate(const protocol::Navigate& navigate) const;
    chromium::ContextTabs& tabs() const;
    /// Keeps it with the takeover, and gives it in base64.
    Task<QString> screenshot() const;
    QString inspect(InspectorRoute& inspections, const Principal& who) const;

private:
    chromium::Tab& tab() const;
    assist::TabAssist& assist() const;

    broker::Broker& broker_;
    std::string seat_;
    QString takeoverId_;
    chromium::Tab* tab_;
};

} // namespace baton::api
