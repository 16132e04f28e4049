#pragma once

#include <QString>

namespace baton {

/// A supervisor's advice for every request with one reason.
struct Guide {
    QString reason;
    QString steps;
    /// What the page shows once it has worked.
    QString outcome;
    QString author;

    void fields(auto&& visit) {
        visit("reason", reason);
        visit("steps", steps);
        visit("outcome", outcome);
        visit("author", author);
    }
};

} // namespace baton
