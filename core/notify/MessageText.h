#pragma once

#include "core/notify/NotifySettings.h"
#include "core/takeover/Takeover.h"

namespace baton::notify {

/// One event of one takeover, ready to be put into a message.
struct Notice {
    QString id;
    Event event = Event::Requested;
    Takeover takeover;
    /// The takeover's page. For a code request, it is the link with which a person answers.
    QString url;
};

/// A mail's subject. It is one line, and an agent's text in it cannot mention anybody.
QString subjectOf(const std::vector<Notice>& notices);

/// The text of one message for all the notices. It has at most `longest` characters: the first notices in
/// full, then a count of the rest. An agent's text is escaped, so that the channel reads no markup in it.
QString textOf(const std::vector<Notice>& notices, const Channel& channel, qsizetype longest);

/// Returns the template's first `{{name}}` that Baton does not know, or else an empty string.
QString unknownPlaceholder(const QString& message);

} // namespace baton::notify
