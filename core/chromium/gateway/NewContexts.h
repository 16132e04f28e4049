#pragma once

#include "core/chromium/cdp/Connection.h"
#include "core/chromium/gateway/Command.h"

namespace baton::gateway {

/// Loads a login into each context that a client creates, before the context's first use. A context whose
/// cookies the client sets or clears first is left alone, because that is how a client brings a state of its
/// own.
class NewContexts : public QObject {
public:
    /// `tabId` is empty if the context has no tab yet.
    using Fill = std::function<Task<>(const QString& contextId, const QString& tabId)>;
    /// The command's result, or nothing if it is still to be forwarded.
    using Outcome = std::optional<QJsonObject>;

    /// With no `fill`, it does nothing.
    explicit NewContexts(Fill fill) : fill_(std::move(fill)) {}

    void add(const QString& contextId);
    /// Takes each command on its way to the browser. Gives what it must wait for, if anything.
    std::optional<Task<Outcome>> intercept(const cdp::Session& session, const Command& command,
                                           const QString& contextId);

private:
    Task<Outcome> fill(cdp::Session session, Command command, QString contextId);

    Fill fill_;
    QSet<QString> untouched_;
    QHash<QString, Deferred<>> filling_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::gateway
