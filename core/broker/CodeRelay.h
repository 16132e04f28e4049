#pragma once

#include "core/broker/Takeovers.h"

namespace baton::broker {

/// Takes a person's answer to a challenge to its page. The code is kept nowhere.
class CodeRelay {
public:
    explicit CodeRelay(Takeovers& takeovers) : takeovers_(takeovers) {}

    /// Throws `CodeNotFound` unless the id is a challenge's.
    Takeover find(const QString& id) const;
    /// Also throws `CodeNotPending`.
    Takeover pending(const QString& id) const;

    /// Types the code, then completes the takeover, which stays open if that fails. With no holder it is for
    /// whoever has the challenge's link, even while an operator has the page.
    Task<> submit(QString id, QString code, std::optional<Holder> holder);

private:
    Takeovers& takeovers_;
    /// Their code is being typed.
    QSet<QString> typing_;
};

} // namespace baton::broker
