#include "core/vault/BusService.h"
#include "core/vault/SecretStore.h"

#include <QDBusArgument>
#include <QDBusMetaType>
#include <QDBusObjectPath>
#include <QDBusVariant>
#include <QMutex>
#include <QScopeGuard>

// GIO has a member of this name.
#undef signals
#include <libsecret/secret.h>

namespace baton::vault {
namespace {

using Attributes = QMap<QString, QString>;

/// QtKeychain's layout, in which existing entries are. KWallet 6 maps it to its own folders and names.
const SecretSchema schema{"org.qt.keychain",
                          SECRET_SCHEMA_DONT_MATCH_NAME,
                          {{"user", SECRET_SCHEMA_ATTRIBUTE_STRING},
                           {"server", SECRET_SCHEMA_ATTRIBUTE_STRING},
                           {"type", SECRET_SCHEMA_ATTRIBUTE_STRING}}};

Attributes attributesOf(const QString& id) {
    return {{"user", id}, {"server", entryOwner}, {"type", "plaintext"}};
}

GHashTable* tableOf(const QString& id) {
    GHashTable* table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const Attributes attributes = attributesOf(id);
    for (const auto& [name, value] : attributes.asKeyValueRange())
        g_hash_table_insert(table, g_strdup(qUtf8Printable(name)), g_strdup(qUtf8Printable(value)));
    return table;
}

/// libsecret's encrypted session, which the whole process shares.
struct Session {
    /// One call at a time, so that a locked keyring shows one prompt.
    QMutex turn;
    GMainContext* context = g_main_context_new();
    GCancellable* stop = g_cancellable_new();
    ::SecretService* service = nullptr;
    /// The session ends with this connection.
    QString owner;
};

Session& session() {
    static auto* const shared = new Session;
    return *shared;
}

/// Whichever program has the freedesktop.org name in this session. Secrets go through libsecret.
class SecretServiceStore : public SecretStore {
public:
    explicit SecretServiceStore(QDeadlineTimer deadline)
        : daemon_("org.freedesktop.secrets", deadline), deadline_(deadline) {}

    QString name() const override {
        const QString program = daemon_.program();
        if (program.contains(u"gnome-keyring"))
            return "GNOME Keyring";
        if (program.contains(u"keepassxc", Qt::CaseInsensitive))
            return "KeePassXC";
        // It keeps these entries apart from those of its own interface.
        if (program.contains(u"kwalletd") || program.contains(u"ksecretd"))
            return "KWallet (Secret Service)";
        return program.isEmpty() ? "Secret Service" : program;
    }

    bool isRunning() const override { return !daemon_.owner().isEmpty(); }
    bool reach() override { return daemon_.start(); }

    bool isUnlocked() const override {
        const QVariantList alias = callService("ReadAlias", QString("default"));
        const QString collection = alias.value(0).value<QDBusObjectPath>().path();
        // With no default keyring, a write asks for a new one's password.
        if (collection.size() <= 1)
            return false;
        const QVariantList locked = daemon_.call(collection, "org.freedesktop.DBus.Properties", "Get",
                                                 {"org.freedesktop.Secret.Collection", "Locked"});
        return !locked.value(0).value<QDBusVariant>().variant().toBool();
    }

    bool has(const QString& id) const override {
        [[maybe_unused]] static const auto registered = qDBusRegisterMetaType<Attributes>();
        // The unlocked items, then the locked ones.
        return std::ranges::any_of(
            callService("SearchItems", QVariant::fromValue(attributesOf(id))),
            [](const QVariant& items) { return !qdbus_cast<QList<QDBusObjectPath>>(items).isEmpty(); });
    }

    QString read(const QString& id) override {
        g_autoptr(GHashTable) attributes = tableOf(id);
        g_autoptr(SecretValue) value = nullptr;
        use([&](::SecretService* service, GCancellable* stop, GError** error) {
            value = secret_service_lookup_sync(service, &schema, attributes, stop, error);
        });
        if (!value)
            throw keychainUnusable(Message("it is locked"), Message("Baton tried %1.").arg(name()));
        gsize size = 0;
        const gchar* text = secret_value_get(value, &size);
        return QString::fromUtf8(text, static_cast<qsizetype>(size));
    }

    void write(const QString& id, const QString& text) override {
        g_autoptr(GHashTable) attributes = tableOf(id);
        g_autoptr(SecretValue) value = secret_value_new(qUtf8Printable(text), -1, "text/plain");
        use([&](::SecretService* service, GCancellable* stop, GError** error) {
            secret_service_store_sync(service, &schema, attributes, SECRET_COLLECTION_DEFAULT, entryOwner,
                                      value, stop, error);
        });
    }

    void remove(const QString& id) override {
        // Reading unlocks it. Clearing passes over what is locked, with no error.
        read(id);
        g_autoptr(GHashTable) attributes = tableOf(id);
        use([&](::SecretService* service, GCancellable* stop, GError** error) {
            secret_service_clear_sync(service, &schema, attributes, stop, error);
        });
    }

private:
    QVariantList callService(const QString& method, const QVariant& argument) const {
        return daemon_.call("/org/freedesktop/secrets", "org.freedesktop.Secret.Service", method, {argument});
    }

    /// The deadline ends only the wait for a turn. To end the call would close a prompt that someone is
    /// typing in.
    void use(const std::function<void(::SecretService*, GCancellable*, GError**)>& call) const {
        Session& shared = session();
        if (!shared.turn.tryLock(static_cast<int>(deadline_.remainingTime())))
            throw keychainTimedOut();
        g_main_context_push_thread_default(shared.context);
        const auto leave = qScopeGuard([&shared] {
            // No loop runs this context, so the service's signals would pile up in it.
            while (g_main_context_iteration(shared.context, FALSE)) {
            }
            g_main_context_pop_thread_default(shared.context);
            shared.turn.unlock();
        });

        g_autoptr(GError) error = nullptr;
        if (const QString owner = daemon_.owner(); !shared.service || owner != shared.owner) {
            if (shared.service)
                g_object_unref(shared.service);
            shared.owner = owner;
            shared.service = secret_service_open_sync(SECRET_TYPE_SERVICE, nullptr,
                                                      SECRET_SERVICE_OPEN_SESSION, shared.stop, &error);
        }
        if (shared.service) {
            // Or else GIO ends the process when the bus goes.
            g_dbus_connection_set_exit_on_close(g_dbus_proxy_get_connection(G_DBUS_PROXY(shared.service)),
                                                FALSE);
            call(shared.service, shared.stop, &error);
        }
        if (error)
            throw keychainUnusable(Message::verbatim(QString::fromUtf8(error->message)),
                                   Message("Baton tried %1.").arg(name()));
    }

    BusService daemon_;
    QDeadlineTimer deadline_;
};

} // namespace

std::unique_ptr<SecretStore> makeSecretService(QDeadlineTimer deadline) {
    return std::make_unique<SecretServiceStore>(deadline);
}

void cancelSecretServiceCalls() {
    g_cancellable_cancel(session().stop);
}

} // namespace baton::vault
