#pragma once

#include "core/async/Turns.h"
#include "core/chromium/assist/PageScript.h"

namespace baton::assist {

/// Steps through the matches of a text in all frames of a tab. find.js does the work in each frame.
class Finder : public QObject {
public:
    Finder(chromium::Tab& tab, PageScript& script);

    /// Searches are done in the order of the calls.
    Task<protocol::Matches> find(protocol::FindText search);

private:
    PageScript& script_;
    QString text_;
    /// Counts from 0. Nothing before the first match is shown.
    std::optional<int> current_;
    Turns turns_;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::assist
