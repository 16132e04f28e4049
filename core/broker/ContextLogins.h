#pragma once

#include "core/async/Turns.h"
#include "core/async/Workers.h"
#include "core/broker/Logins.h"
#include "core/page/Browser.h"
#include "core/store/Logins.h"
#include "core/vault/Baseline.h"

namespace baton::broker {

/// The saved logins that one browser context has.
///
/// It knows which login each site belongs to there. So saving takes nothing from another login, loading never
/// undoes a token that a site has rotated, and what a site changes goes back to the right login.
///
/// Its operations take turns, and keep it alive until they end. They belong to the scope of its services.
class ContextLogins : public QObject, public std::enable_shared_from_this<ContextLogins> {
    Q_OBJECT

public:
    using Ptr = std::shared_ptr<ContextLogins>;

    struct Services {
        Logins& logins;
        store::Logins& store;
        /// For comparing large states.
        Workers& workers;
        const TaskScope& tasks;
        Clock clock;
    };

    /// `earlier` has the logins that the context had when its browser was last attached. They are not written
    /// back until they are loaded again, or `resume` is called.
    ContextLogins(const page::Browser::Ptr& browser, QString contextId, page::Storage::Ptr storage,
                  const std::vector<store::LoginCopyRecord>& earlier, const Services& services);

    /// Null if the browser is gone.
    page::Browser::Ptr browser() const { return browser_.lock(); }
    page::Storage& storage() const { return *storage_; }

    /// The session that its stored records name.
    void setSession(const QString& key) { sessionKey_ = key; }
    void resume(const QString& name);

    /// Restores what the context lacks of the login, or has in an older form.
    Task<page::Restored> load(vault::Saved saved, QPointer<page::Tab> tab);
    /// Restores a state that is not a saved login. Afterwards its sites belong to no login.
    Task<page::Restored> restore(vault::StorageState state, QPointer<page::Tab> tab);
    /// Saves these sites as a new version. Gives the state's `covered` and `skipped`. Unless `follows` is set
    /// or the login was loaded here, the version is a snapshot that later changes leave alone.
    Task<vault::StorageState> save(vault::SaveOrder order, QStringList sites, QPointer<page::Tab> tab,
                                   bool follows);
    /// Makes the login the context's profile, which saves every site that the context visits. The login need
    /// not exist yet.
    void keepAsProfile(const QString& name, const QString& by);
    /// Writes back what has changed. With `isFinal`, a profile that is new or has signed in again is saved
    /// whole. Throws the first failure.
    Task<> writeBack(page::Depth depth, bool isFinal = false);
    /// Reading storage needs a page of its own, so it is read only after this call, or at the end.
    void noteStorageChange() { hasStorageChanged_ = true; }
    page::Depth depthOfChanges() const {
        return hasStorageChanged_ ? page::Depth::KnownPlaces : page::Depth::Cookies;
    }

    /// Nothing is written back while the lease lives, because somebody may be halfway through a sign-in.
    [[nodiscard]] Lease hold();
    /// Marks the context's copy as one that does not sign in. It is never written back, and the next load
    /// restores everything.
    void distrust(const QString& name);
    /// Takes these sites away from every login but `except`, since somebody else may be signed in there now.
    void disown(const QStringList& sites, const QString& except = {});
    /// Somebody has sent a password to this site, perhaps for another account. The login's other sites would
    /// then follow that account, so the login is no longer written back.
    void notePassword(const QString& site);
    /// A person may have signed in, so a profile is saved at once.
    Task<> noteCompletedTakeover();
    void noteClearedCookies();

    bool isProfile(const QString& name) const;
    /// The login's sites here. Empty if it has not been loaded or saved here.
    QStringList sitesOf(const QString& name) const;
    /// The sites that a save takes by default: the page's, the visited ones and the login's own, without
    /// those of other logins.
    Task<QStringList> usualSites(QString name, QString pageUrl);

    void rename(const QString& name, const QString& newName);

signals:
    /// The context has logins to write back, or a hold has ended.
    void due();

private:
    enum class Mode {
        /// Known from before its browser was attached again.
        Resting,
        /// Saved on request. Sign-outs are noticed, and nothing is written.
        Snapshot,
        /// What the sites change is written back.
        Following,
        /// The copy does not sign in, or its version is gone from the vault.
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
    Task<> writeBackInTurn(page::Depth depth, bool isFinal);
    Task<> refresh(CopyPtr copy, page::Depth depth);
    Task<vault::StorageState> saveInTurn(vault::SaveOrder order, QStringList sites, QPointer<page::Tab> tab,
                                         bool follows);
    Task<> saveProfile(CopyPtr copy);
    Task<bool> recoverBaseline(CopyPtr copy);
    Task<> store(CopyPtr copy, vault::Changes changes, QStringList newSites);
    Task<> removeLeftovers(QStringList sites, std::vector<vault::Cookie> own, QStringList othersSites);
    void remember(const Copy& copy);

    std::weak_ptr<page::Browser> browser_;
    QString contextId_;
    page::Storage::Ptr storage_;
    Services services_;
    QString sessionKey_;
    std::vector<CopyPtr> copies_;
    Turns turns_;
    int holds_ = 0;
    bool hasStorageChanged_ = false;

    friend TaskScope;
    const TaskScope& tasks_;
};

} // namespace baton::broker
