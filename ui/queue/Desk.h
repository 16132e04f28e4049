#pragma once

#include "core/client/Mirror.h"
#include "ui/queue/QueueModel.h"
#include "ui/theme/Widgets.h"

namespace baton::ui {

/// What the operator is doing with the queue: which request is on screen, which is in their hands, and
/// whether their keys still have anywhere to go. It has no widgets.
class Desk : public QObject {
    Q_OBJECT

public:
    explicit Desk(client::Mirror& mirror);

    client::Mirror& mirror() const { return mirror_; }
    QueueModel& model() { return model_; }

    const protocol::TakeoverView* selected() const { return mirror_.takeover(selectedId_); }
    /// From asking to take a request until letting go of it. Input need not wait for the broker's
    /// answer, because the broker gets it after the taking and drops it if that failed.
    bool isHolding() const { return !heldId_.isEmpty(); }
    bool controlsSelected() const { return isHolding() && heldId_ == selectedId_; }
    bool isConfirmingCancel() const { return confirmingCancel_; }
    /// The page went away while they may have been typing, so the rest of a password must go nowhere.
    bool isDroppingKeys() const { return droppingKeys_; }
    void dropKeys(const QString& why, Tone tone = Tone::Warning);
    void acceptKeys() { droppingKeys_ = lostText_ = false; }
    /// Something that they typed has been dropped, so the page is not as they think.
    bool hasLostText() const { return lostText_; }
    void noteLostText();

    void select(const QString& id);
    void setFilter(const QString& text);
    void take(const QString& id);
    /// While one is held, goes back to that one.
    void takeNext();
    void extend();
    void putBack();
    /// Puts back the selected request, which another holds.
    void recall() { perform(protocol::Recall{{selectedId_}}); }
    /// An empty name saves nothing.
    void saveAs(const QString& name);
    Task<> returnControl(QString note, QString loginName);
    /// Answers the selected challenge.
    Task<> submitCode(QString code);

    /// Both are about the selected request's chat.
    Task<bool> say(const QString& text) { return perform(protocol::Say{selectedId_, text}); }
    void markRead();
    void askToCancel();
    void confirmCancel();
    void carryOn();

signals:
    void changed();
    /// The held page is on screen, and should get the keyboard.
    void pageWanted();
    void released();
    void notice(baton::ui::Tone tone, const QString& text);

private:
    void hold(const QString& id);
    void release(const QString& why, bool expected, Tone tone = Tone::Warning);
    void follow(const protocol::TakeoverView& takeover);
    void resynchronise();
    void keepSelection();
    /// False if the broker refused, which the operator has then been told.
    Task<bool> perform(protocol::Command command);
    Task<> performTake(QString id);

    client::Mirror& mirror_;
    QueueModel model_;
    QString selectedId_;
    QString heldId_;
    /// The tab of `heldId_`; empty until the broker has confirmed the taking.
    QString heldPage_;
    bool returning_ = false;
    bool submitting_ = false;
    /// Ctrl+N came while the last request was still being returned.
    bool wantsNext_ = false;
    bool puttingBack_ = false;
    bool confirmingCancel_ = false;
    bool droppingKeys_ = false;
    bool lostText_ = false;
    /// What to say should they go on typing.
    QString unsaid_;
};

} // namespace baton::ui
