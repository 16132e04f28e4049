#include "core/vault/BusService.h"
#include "core/vault/SecretStore.h"

namespace baton::vault {
namespace {

/// KDE's keychain, by its own interface. That answers on any desktop, even where another program is the
/// Secret Service. Entries are passwords in the folder `Baton` of the network wallet.
class KWallet : public SecretStore {
public:
    explicit KWallet(QDeadlineTimer deadline)
        : versions_{BusService("org.kde.kwalletd6", deadline), BusService("org.kde.kwalletd5", deadline)} {}

    QString name() const override { return "KWallet"; }
    bool isRunning() const override { return running() != versions_.end(); }

    bool reach() override {
        daemon_ = running();
        if (daemon_ == versions_.end())
            daemon_ = std::ranges::find_if(versions_, &BusService::start);
        try {
            if (daemon_ == versions_.end() || !call("isEnabled").toBool())
                return false;
        } catch (const Error&) {
            // One that is switched off takes its name for a moment, and quits.
            if (daemon_->owner().isEmpty())
                return false;
            throw;
        }
        wallet_ = call("networkWallet").toString();
        return true;
    }

    bool isUnlocked() const override { return call("isOpen", {wallet_}).toBool(); }

    bool has(const QString& id) const override {
        // This needs no password, but misses a folder that was made since the wallet was opened.
        if (!call("keyDoesNotExist", {wallet_, entryOwner, id}).toBool())
            return true;
        const int handle = isUnlocked() ? tryOpen() : -1;
        return handle >= 0 && call("hasEntry", {handle, entryOwner, id, entryOwner}).toBool();
    }

    QString read(const QString& id) override {
        return call("readPassword", {open(), entryOwner, id, entryOwner}).toString();
    }

    void write(const QString& id, const QString& text) override {
        change("writePassword", {entryOwner, id, text});
    }

    void remove(const QString& id) override { change("removeEntry", {entryOwner, id}); }

private:
    const BusService* running() const {
        return std::ranges::find_if(versions_,
                                    [](const BusService& each) { return !each.owner().isEmpty(); });
    }

    QVariant call(const QString& method, const QVariantList& arguments = {}) const {
        const QString path = "/modules/" + daemon_->name().section('.', -1);
        return daemon_->call(path, "org.kde.KWallet", method, arguments).value(0);
    }

    /// Negative if it is refused. A password prompt outlasts this call. The handle is never closed, since
    /// that may lock the wallet.
    int tryOpen() const {
        constexpr qlonglong noWindow = 0;
        return call("open", {wallet_, noWindow, entryOwner}).toInt();
    }

    int open() const {
        const int handle = tryOpen();
        if (handle < 0)
            throw keychainUnusable(Message("it is locked"), Message("Baton tried %1.").arg(name()));
        return handle;
    }

    void change(const QString& method, QVariantList arguments) const {
        const int handle = open();
        arguments.prepend(handle);
        arguments.append(entryOwner);
        if (call(method, arguments).toInt() != 0)
            throw keychainUnusable(Message("it refused the change"), Message("Baton tried %1.").arg(name()));
        // By itself it saves five seconds later, when a file may already depend on the key.
        call("sync", {handle, entryOwner});
    }

    std::array<BusService, 2> versions_;
    const BusService* daemon_ = nullptr;
    QString wallet_;
};

} // namespace

std::unique_ptr<SecretStore> makeKWallet(QDeadlineTimer deadline) {
    return std::make_unique<KWallet>(deadline);
}

} // namespace baton::vault
