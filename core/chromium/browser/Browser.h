#pragma once

#include "core/chromium/launch/BrowserProcess.h"
#include "core/chromium/browser/ContextHistory.h"
#include "core/chromium/browser/Downloads.h"
#include "core/chromium/tab/Tab.h"
#include "core/chromium/browser/TabDefaults.h"
#include "core/chromium/browser/TargetRegistry.h"
#include "core/chromium/browser/NetworkMonitor.h"
#include "core/chromium/cdp/Address.h"

namespace baton::chromium {

/// A browser and its tabs. When the last owner lets go, a started browser ends and an attached one is
/// left running.
class Browser : public QObject {
    Q_OBJECT

public:
    using Ptr = std::shared_ptr<Browser>;

    /// Takes charge of the process, and ends it if it does not come up.
    static Task<Ptr> start(QPointer<BrowserProcess> process, LaunchOptions options, int jpegQuality);
    /// `address` is a WebSocket's. If the socket drops, it is opened again for up to `grace`.
    static Task<Ptr> attach(cdp::Address address, Duration grace, int jpegQuality);

    bool isConnected() const { return connection_.isOpen() && !interruption_; }
    bool isInterrupted() const { return interruption_.has_value(); }
    /// Ends once it is no longer interrupted: it is connected or lost.
    Task<> settled() const;

    /// Whether a person could be sitting at it.
    bool hasWindow() const { return hasWindow_; }
    /// A place for a started browser's downloads, which goes with it. Empty for an attached one.
    QString folder() const { return process_ ? process_->folder() : QString(); }

    /// The tab last in use comes first.
    std::vector<Tab*> tabs() const;
    /// Null if there is none.
    Tab* tab(const QString& id) const;

    /// Ends once every tab that exists by now is among `tabs`. It waits out an interruption.
    Task<> catchUp();

    const cdp::Session& root() const { return root_; }
    TargetRegistry& targets() { return targets_; }

    /// Counts a CDP client that comes through the gateway, for as long as the lease lives.
    [[nodiscard]] Lease admitClient();
    bool hasClients() const { return clients_ > 0; }
    /// The parameters that name a context to a browser-level command. Those refuse the default context's id,
    /// so for that one there are none.
    Task<QJsonObject> contextParams(QString contextId);

    ContextHistory& historyOf(const QString& contextId) { return histories_[contextId]; }
    NetworkMonitor& network() { return network_; }
    /// Only a started browser lists any.
    const Downloads& downloads() const { return downloads_; }
    /// Null unless it was started with options that each tab must be given.
    TabDefaults* tabDefaults() const { return tabDefaults_.get(); }

signals:
    /// A tab has opened, closed or changed.
    void tabsChanged();
    void tabOpened(baton::chromium::Tab* tab);
    void clientsChanged();
    /// The socket has dropped, and every CDP session with it. It has no tabs until `resumed` or `lost`.
    void interrupted();
    /// The same browser is back. Its tabs are new objects, with the ids that they had.
    void resumed();
    /// The browser has ended or stopped answering. Its tabs say nothing more.
    void lost();

private:
    Browser(LaterPtr<cdp::Transport> transport, int jpegQuality);
    static Ptr create(LaterPtr<cdp::Transport> transport, int jpegQuality);

    Task<> discoverTabs();
    Task<> attachAgain();
    /// False if the address leads to no browser any more, or to one that has none of these contexts.
    Task<bool> tryAgain(QSet<QString> contexts, Duration patience);
    void handle(const cdp::Message& event);
    void addTab(const QString& sessionId, const QJsonObject& info);
    void removeTab(const QString& id);
    Task<> checkPulse();
    void endProcess();

    cdp::Connection connection_;
    cdp::Session root_{&connection_};
    TargetRegistry targets_{root_};
    NetworkMonitor network_{root_, targets_};
    Downloads downloads_;
    std::unique_ptr<TabDefaults> tabDefaults_;
    /// Nothing for a started browser.
    std::optional<cdp::Address> address_;
    Duration grace_{};
    std::optional<Deferred<>> interruption_;
    /// The tabs from before the interruption.
    std::map<QString, LaterPtr<Tab>> absent_;
    int clients_ = 0;
    int tabsMet_ = 0;
    int jpegQuality_;
    QPointer<BrowserProcess> process_;
    std::map<QString, LaterPtr<Tab>> tabs_;
    std::map<QString, ContextHistory> histories_;
    bool discovered_ = false;
    bool hasWindow_ = false;
    QTimer pulse_;
};

} // namespace baton::chromium
