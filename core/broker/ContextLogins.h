#pragma once

#include "core/broker/Logins.h"
#include "core/chromium/storage/StorageTransfer.h"
#include "core/store/sqlite/LoginCopyStore.h"
#include "core/vault/Baseline.h"

namespace baton::broker {

/// The saved logins that one browser context has. It knows whose each site is there, so that saving takes
/// nothing of another login, loading never undoes a rotation, and what the sites change goes back to the
/// right login.
///
/// Its operations take turns, and keep it alive until they end.
class ContextLogins : public QObject, public std::enable_shared_from_this<ContextLogins> {
    Q_OBJECT

public:
    using Ptr = std::shared_ptr<ContextLogins>;

    struct Services {
        Logins& logins;
        store::LoginCopyStore& store;
        Clock clock;
    };

    /// It picks up the logins that the context had when its browser was last attached. Those rest until they
    /// are loaded again, or `resume` is called.
    ContextLogins(const chromium::Context& context, const Services& services);

    bool hasBrowser() const { return !browser_.expired(); }
    /// Throws if the browser is gone.
    chromium::Context context() const;
    /// The session that its stored records name.
    void setSession(const QString& key) { sessionKey_ = key; }
    void resume(const QString& name);

    /// Restores what the context lacks of the login, or has in an older form.
    Task<chromium::Restored> load(vault::Saved saved, QPointer<chromium::Tab> tab);
    /// A state of no login. Its sites are no login's afterwards.
    Task<chromium::Restored> restore(vault::StorageState state, QPointer<chromium::Tab> tab);
    /// Saves these sites as a new version. Gives the state's `covered` and `skipped`. Unless `follows` is set
    /// or the login was loaded here, the version is a snapshot that later changes leave alone.
    Task<vault::StorageState> save(vault::SaveOrder order, QStringList sites, QPointer<chromium::Tab> tab,
                                   bool follows);
    /// Makes the login the context's profile, which takes on each site that it visits. It need not exist yet.
    void keepAsProfile(const QString& name, const QString& by);
    /// Writes back what has changed. With `isFinal`, a profile that is new or has signed in again is saved
    /// whole. Throws the first failure.
    Task<> writeBack(chromium::Depth depth, bool isFinal = false);
    /// Reading storage takes a page of its own, so it is done only after this, or at the end.
    void noteStorageChange() { hasStorageChanged_ = true; }
    chromium::Depth depthOfChanges() const {
        return hasStorageChanged_ ? chromium::Depth::KnownPlaces : chromium::Depth::Cookies;
    }

    /// Nothing is written back while the lease lives, because somebody may be halfway through a sign-in.
    [[nodiscard]] Lease hold();
    /// The context's copy does not sign it in, so it is never written back, and the next load restores
    /// everything.
    void distrust(const QString& name);
    /// These sites may be signed in as somebody else now, unless they are `except`'s.
    void disown(const QStringList& sites, const QString& except = {});
    /// Somebody signs in at this site, perhaps as another account, which the login's other sites would then
    /// follow.
    void notePassword(const QString& site);
    /// A person may have signed in, so a profile is saved at once.
    Task<> noteCompletedTakeover();
    void noteClearedCookies();

    bool isProfile(const QString& name) const;
    /// The login's sites here. Empty if it has not been loaded or saved here.
    QStringList sitesOf(const QString& name) const;
    /// What a save takes unless it is told: the page's site, those visited and the login's own, less other
    /// logins'.
    Task<QStringList> usualSites(QString name, QString pageUrl);

    void rename(const QString& name, const QString& newName);

signals:
    /// It has logins to write back, or is free to write again.
    void due();

private:
    enum class Mode {
        /// Known from before its browser was attached again.
        Resting,
        /// Saved on request. Sign-outs are noticed, and nothing is written.
        Snapshot,
        Following,
        /// It does not sign in, or its version is gone.
        Distrusted,
    };

    struct Copy {
        QString name;
        /// Its id is empty for a profile that has yet to be saved.
        vault::Version version;
        QStringList sites;
        /// Nothing until the vault has been read, after attaching again.
        std::optional<vault::Baseline> baseline;
        Mode mode = Mode::Following;
        bool wasLoaded = false;
        /// Who a profile is saved by. Empty for any other login.
        QString profileOf;
        bool hasSignedInAgain = false;
    };
    using CopyPtr = std::shared_ptr<Copy>;

    Task<Lease> turn();
    CopyPtr find(const QString& name) const;
    CopyPtr findOrAdd(const QString& name);
    Task<> writeBackInTurn(chromium::Depth depth, bool isFinal);
    Task<> refresh(CopyPtr copy, chromium::Depth depth);
    Task<vault::StorageState> saveInTurn(vault::SaveOrder order, QStringList sites,
                                         QPointer<chromium::Tab> tab, bool follows);
    Task<> saveProfile(CopyPtr copy);
    Task<bool> recoverBaseline(CopyPtr copy);
    Task<> store(CopyPtr copy, vault::Changes changes, QStringList newSites);
    void remember(const Copy& copy);

    std::weak_ptr<chromium::Browser> browser_;
    /// Without its browser, which must be free to end.
    chromium::Context context_;
    Services services_;
    QString sessionKey_;
    std::vector<CopyPtr> copies_;
    std::optional<Deferred<>> lastTurn_;
    int holds_ = 0;
    bool hasStorageChanged_ = false;
};

} // namespace baton::broker
