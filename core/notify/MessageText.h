#pragma once

#include "core/notify/NotifySettings.h"
#include "core/takeover/Takeover.h"

namespace baton::notify {

/// One thing to tell.
struct Notice {
    QString id;
    Event event = Event::Requested;
    Takeover takeover;
    /// Its page; or for a code, the link with which a person answers.
    QString url;
};

/// One line of outside text, with nothing in it that mentions anybody.
QString subjectOf(const std::vector<Notice>& notices);

/// The text of one message for them all. It has at most `longest` characters: the first notices in full, then
/// a count of the rest. Outside text stays text for that kind of channel.
QString textOf(const std::vector<Notice>& notices, const Channel& channel, qsizetype longest);

/// The first `{{name}}` of a template that stands for nothing; empty if there is none.
QString unknownPlaceholder(const QString& message);

} // namespace baton::notify
