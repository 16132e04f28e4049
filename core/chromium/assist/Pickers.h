#pragma once

#include "core/chromium/assist/PageScript.h"

namespace baton::assist {

/// Turns the popups that pickers.js and pointer.js find into prompts, and a person's answers into choices.
class Pickers : public QObject {
public:
    Pickers(chromium::Tab& tab, PageScript& script);
    ~Pickers() override;

private:
    Task<> showPrompt(chromium::Frame frame, QJsonObject body);
    Task<> apply(chromium::Frame frame, protocol::Answer answer);
    Task<> enterClosedRoot(chromium::Frame frame);
    void withdraw();
    Task<> pressEscape();

    QPointer<chromium::Tab> tab_;
    PageScript& script_;
    int prompt_ = 0;
    QString frameId_;
    /// Counts the page's reports, so that a slow one cannot replace a later one.
    int reports_ = 0;

    friend TaskScope;
    TaskScope tasks_;
};

/// Converts a box from a frame's CSS pixels to the page's device-independent pixels.
Task<protocol::Box> placeInPage(QPointer<chromium::Tab> tab, chromium::Frame frame, protocol::Box box);

} // namespace baton::assist
