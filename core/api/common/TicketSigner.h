#pragma once

#include "core/types/Time.h"

#include <QString>

#include <optional>

namespace baton::api {

/// Signs addresses that stand in for a token, each for one subject only. Nothing is stored, so a ticket lasts
/// across restarts and cannot be had from the database.
class TicketSigner {
public:
    TicketSigner(QString secret, Clock clock) : secret_(std::move(secret)), clock_(std::move(clock)) {}

    /// Safe in a URL.
    QString issue(const QString& subject, std::optional<Duration> lifetime = {}) const;
    bool accepts(const QString& ticket, const QString& subject) const;

private:
    QString ticketFor(const QString& subject, qint64 expiry) const;

    QString secret_;
    Clock clock_;
};

} // namespace baton::api
