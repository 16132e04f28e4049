#pragma once

#include "core/api/console/ChangeBroadcaster.h"
#include "core/api/console/ConsoleSocket.h"
#include "core/operator/OperatorPage.h"
#include "core/operator/Viewer.h"
#include "core/async/Workers.h"
#include "core/broker/Broker.h"
#include "core/stream/LinkMeter.h"

namespace baton::api {

/// What all consoles share.
struct ConsoleServices {
    InspectorRoute& inspections;
    TabViewers& viewers;
    ChangeBroadcaster& changes;
    Workers& tileWorkers;
};

/// One console's conversation with the broker: hello, a snapshot, then changes one way and commands the
/// other. It deletes itself when the console is gone.
class ConsolePeer : public QObject {
public:
    ConsolePeer(QWebSocket* socket, const Call& call, const ConsoleServices& services, QObject* parent);

private:
    void receive(const protocol::Command& command, int id);
    void greet(const protocol::Hello& hello);
    Task<> subscribe();
    void leave(Duration silentFor);

    /// Gives the id of what the command made, if anything.
    Task<QString> perform(protocol::Command command);
    Task<> performAndReply(protocol::Command command, int id);
    Task<QString> openSession(protocol::Command command);
    void watch(const protocol::Watch& watch);
    void tell(const protocol::Event& event);
    Task<QString> performOnPage(protocol::Command command);
    OperatorPage hands() const;

    broker::Broker& broker_;
    const TicketSigner& tickets_;
    QString baseUrl_;
    ConsoleServices services_;
    Principal who_;
    ConsoleSocket socket_;
    /// Its seat is empty until the console has said hello.
    Holder holder_;
    /// Null unless the console takes tiles.
    std::shared_ptr<stream::LinkMeter> meter_;
    std::unique_ptr<Viewer> viewer_;
    /// What the audit trail last heard that this console watches.
    QString audited_;
    bool knowsKeys_ = false;
    int changes_ = 0;
};

} // namespace baton::api
