#pragma once

#include "core/broker/Broker.h"

namespace baton::operation {

/// Lets an inspector reach the tab that an operator controls, and no other, for as long as they control it.
class InspectorPermits : public QObject {
public:
    struct Permit {
        Principal who;
        std::string seat;
        QString takeoverId;
        QString tabId;
    };

    explicit InspectorPermits(broker::Broker& broker) : broker_(broker) {}

    /// Gives a ticket, which can be redeemed once and only within a minute.
    QString issue(const Permit& permit);
    /// Throws `spent` unless the ticket could be redeemed now.
    Permit find(const QString& ticket) const;
    /// Uses the ticket up, and records that in the audit trail. Throws as `find` does.
    Task<Permit> redeem(QString ticket);
    /// Whether the permit's console still holds its takeover.
    bool isValid(const Permit& permit) const;

    static Error spent();

private:
    broker::Broker& broker_;
    /// By the digest of a ticket.
    QHash<QString, Permit> permits_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::operation
