#include "core/broker/HistoryAccess.h"

#include "core/broker/Permissions.h"

namespace baton::broker {

Deferred<> auditHistoryExport(Broker& broker, const Principal& who, const QString& query) {
    return broker.audit().noteLook(who.name, store::AuditAction::Exported, "history",
                                   query.left(limits::reason));
}

Deferred<std::vector<store::AuditEntry>> readAudit(Broker& broker, const Principal& who,
                                                   const store::AuditFilter& filter) {
    require(who, Action::SeeAllHistory);
    return broker.audit().list(filter);
}

Task<std::vector<Guide>> readGuides(Broker* broker, Principal who, QString reason) {
    require(who, Action::Operate);
    if (reason.isEmpty())
        co_return co_await broker->history().guides();
    const std::optional<Guide> guide = co_await broker->history().guideFor(reason);
    co_return guide ? std::vector(1, *guide) : std::vector<Guide>();
}

} // namespace baton::broker
