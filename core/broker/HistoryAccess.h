#pragma once

#include "core/broker/Broker.h"

/// The audit trail and the guides, behind their permissions.
namespace baton::broker {

/// Await this before exporting the history. `query` describes the filter.
Deferred<> auditHistoryExport(Broker& broker, const Principal& who, const QString& query);
Deferred<std::vector<store::AuditEntry>> readAudit(Broker& broker, const Principal& who,
                                                   const store::AuditFilter& filter);
/// The guide for that reason if it has one, or all guides if `reason` is empty.
Task<std::vector<Guide>> readGuides(Broker* broker, Principal who, QString reason);

} // namespace baton::broker
