#include "core/api/common/TicketSigner.h"

#include "core/platform/Random.h"

#include <QStringList>

namespace baton::api {

QString TicketSigner::issue(const QString& subject, std::optional<Duration> lifetime) const {
    return ticketFor(subject, lifetime ? epochMs(clock_() + *lifetime) : 0);
}

bool TicketSigner::accepts(const QString& ticket, const QString& subject) const {
    const qint64 expiry = ticket.section('.', 0, 0).toLongLong();
    // Digests are compared, so that the time taken reveals nothing about the right ticket.
    return digest(ticket) == digest(ticketFor(subject, expiry)) &&
           (expiry == 0 || clock_() < fromEpochMs(expiry));
}

QString TicketSigner::ticketFor(const QString& subject, qint64 expiry) const {
    const QString until = QString::number(expiry);
    return until + '.' + digest(QStringList{secret_, until, subject}.join('\n'));
}

} // namespace baton::api
