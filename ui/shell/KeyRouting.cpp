#include "ui/shell/KeyRouting.h"

namespace baton::ui {
namespace {

Route routeEscape(const Situation& situation) {
    if (situation.confirmingCancel)
        return Route::ConfirmCancel;
    if (situation.prompted)
        return Route::Deliver;
    if (situation.editing)
        return Route::ToggleFocus;
    return situation.controlling ? Route::AskToCancel : Route::Drop;
}

} // namespace

Route routeKey(Shortcut shortcut, bool isRepeat, const Situation& situation) {
    const bool mayReturn = shortcut == Shortcut::Return && situation.controlling && !situation.lostText;
    if (situation.droppingKeys && shortcut != Shortcut::TakeNext && !mayReturn)
        return Route::Drop;
    // Or a key held a moment too long would confirm its own question, or work through the queue.
    if (isRepeat && shortcut != Shortcut::None)
        return Route::Drop;

    switch (shortcut) {
    case Shortcut::None: return Route::Deliver;
    case Shortcut::TakeNext: return Route::TakeNext;
    case Shortcut::Return:
        // An end is final, so a held page that is not on screen is shown first.
        return situation.controlling ? Route::ReturnControl
               : situation.holding   ? Route::TakeNext
                                     : Route::Drop;
    case Shortcut::Reload: return situation.controlling ? Route::Reload : Route::Drop;
    case Shortcut::Escape: return routeEscape(situation);
    case Shortcut::EscapeToPage: return situation.controlling ? Route::SendEscape : Route::Drop;
    case Shortcut::CtrlEnterToPage: return situation.controlling ? Route::SendCtrlEnter : Route::Drop;
    case Shortcut::LeavePage: return Route::ToggleFocus;
    case Shortcut::Address: return Route::FocusAddress;
    case Shortcut::Screenshot: return situation.controlling ? Route::SaveScreenshot : Route::Drop;
    case Shortcut::Inspect: return situation.controlling ? Route::Inspect : Route::Drop;
    case Shortcut::Help: return Route::ShowKeys;
    }
    return Route::Deliver;
}

} // namespace baton::ui
