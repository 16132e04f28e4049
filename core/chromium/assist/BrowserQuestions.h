#pragma once

#include "core/chromium/assist/PageScript.h"

namespace baton::chromium {
class Browser;
}

namespace baton::assist {

/// Turns what the browser would ask in a bubble or a dialog of its own into prompts.
class BrowserQuestions : public QObject {
public:
    BrowserQuestions(chromium::Browser& /*browser*/, chromium::Tab& /*tab*/, PageScript& /*script*/) {}
};

} // namespace baton::assist
