#pragma once

#include <QByteArray>
#include <QJsonObject>
#include <QSet>

namespace baton::gateway {

/// A takeover, as far as the gateway cares.
enum class Pause {
    None,
    /// The agent knows of it.
    Asked,
    /// A person has stopped the agent mid-flight, like a breakpoint.
    Imposed,
};

enum class Ruling { Pass, Hold, Refuse };

/// What becomes of an agent's commands while a person has their context.
class PausePolicy {
public:
    /// Takes note of a command that was sent with no pause on.
    void learn(QByteArrayView method, QByteArrayView params);

    /// `onNewTarget` says that the target still waits for the agent to let it run.
    Ruling judge(QByteArrayView method, QByteArrayView params, Pause pause, bool onNewTarget) const;

private:
    QSet<size_t> knownSetup_;
};

} // namespace baton::gateway
