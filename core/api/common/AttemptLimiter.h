#pragma once

#include "core/types/Time.h"

#include <QHash>
#include <QString>

namespace baton {

/// Limits wrong guesses at a secret. After too many, `admit` refuses the subject until a minute has passed
/// since its first wrong guess.
class AttemptLimiter {
public:
    static constexpr int most = 10;
    static constexpr Duration window = 1min;

    explicit AttemptLimiter(Clock clock) : clock_(std::move(clock)) {}

    /// Throws `TooMany` while the subject is locked out.
    void admit(const QString& subject) const;
    void noteWrong(const QString& subject);

private:
    struct Count {
        TimePoint until;
        int wrong = 0;
    };

    Clock clock_;
    QHash<QString, Count> counts_;
    TimePoint nextSweep_;
};

} // namespace baton
