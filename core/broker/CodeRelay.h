#pragma once

#include "core/broker/Takeovers.h"

#include <QSet>

namespace baton::broker {

/// Takes a person's answer to a challenge to its page. The code is stored nowhere.
class CodeRelay : public QObject {
public:
    explicit CodeRelay(Takeovers& takeovers) : takeovers_(takeovers) {}

    /// Throws `CodeNotFound` unless the id is a challenge's.
    Task<Takeover> find(QString id) const;
    /// As `find`, but it throws `CodeNotPending` if the challenge is over.
    Task<Takeover> pending(QString id) const;
    /// Types the code, then completes the takeover. If typing fails, the takeover stays open. With no holder
    /// the answer has come by the challenge's link, which works even while an operator has the page.
    Task<> submit(QString id, QString code, std::optional<Holder> holder);

private:
    void requirePending(const QString& id, Status status) const;

    Takeovers& takeovers_;
    /// The challenges whose code is being typed.
    QSet<QString> typing_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::broker
