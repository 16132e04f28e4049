#pragma once

#include "core/operator/TabViewers.h"
#include "core/broker/Broker.h"
#include "core/stream/Feed.h"

namespace baton::api {

/// One console's live view. It follows a takeover from tab to tab, and goes dark when that ends: what
/// the agent does next is not the operator's to see.
class Viewer : public QObject {
    Q_OBJECT

public:
    Viewer(protocol::Watch watch, LaterPtr<stream::Feed> feed, TabViewers& viewers, QString name);
    ~Viewer() override;

    /// Throws if the subject does not exist, or `who` may not see it.
    void start(broker::Broker& broker, const Principal& who, const std::string& seat);

    const protocol::Subject& subject() const { return watch_.subject; }
    void acknowledge(int view);

signals:
    void told(const baton::protocol::Event& event);
    void frameReady(const QByteArray& frame);

private:
    void follow(broker::TakeoverPages& pages);
    void follow(broker::History& history, const QString& reason);
    void follow(broker::Sessions& sessions, broker::Session& session);
    void show(chromium::Tab* tab, protocol::Trouble otherwise);
    void stop();
    void report(protocol::PageState state);
    void reportPrompt();
    void offer(const stream::Picture& picture);

    protocol::Watch watch_;
    /// Null once the view has gone dark.
    LaterPtr<stream::Feed> feed_;
    TabViewers& viewers_;
    QString name_;
    Lease seat_;
    QPointer<chromium::Tab> tab_;
    QPointer<broker::TakeoverPages> pages_;
    /// The tab and the number of the last one that was reported.
    std::pair<QString, int> prompt_;
    Lease watching_;
    Lease sessionUse_;
    std::optional<protocol::PageState> reported_;
};

} // namespace baton::api
