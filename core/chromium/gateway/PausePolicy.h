#pragma once

#include <QByteArray>
#include <QJsonObject>
#include <QSet>

namespace baton::gateway {

/// Whether a takeover has paused a context, and who started it.
enum class Pause {
    None,
    /// The agent asked for the takeover.
    Asked,
    /// A person has stopped the agent mid-flight, like a breakpoint.
    Imposed,
};

enum class Ruling { Pass, Hold, Refuse };

/// Decides whether an agent's command passes, waits or is refused while a person has its context.
class PausePolicy {
public:
    /// Remembers a setup command that was sent outside a pause, so that it may pass during one.
    void learn(QByteArrayView method, QByteArrayView params);

    /// `onNewTarget` says that the target still waits for the agent to let it run.
    Ruling judge(QByteArrayView method, QByteArrayView params, Pause pause, bool onNewTarget) const;

private:
    QSet<size_t> knownSetup_;
};

} // namespace baton::gateway
