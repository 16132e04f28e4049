#pragma once

#include "core/client/BrokerMirror.h"
#include "ui/queue/LoginChoice.h"
#include "ui/queue/QueueModel.h"
#include "ui/widgets/Widgets.h"

namespace baton::ui {

/// What the operator is doing with the queue: which request is on screen, which is in their hands, and
/// whether their keys still have anywhere to go. It has no widgets.
class OperatorState : public QObject {
    Q_OBJECT

public:
    explicit OperatorState(client::BrokerMirror& mirror);

    client::BrokerMirror& mirror() const { return mirror_; }
    QueueModel& model() { return model_; }

    const protocol::TakeoverView* selected() const { return mirror_.takeover(selectedId_); }
    /// From asking to take a request until letting go of it. Input need not wait for the broker's
    /// answer, because the broker gets it after the taking and drops it if that failed.
    bool isHolding() const { return !heldId_.isEmpty(); }
    bool controlsSelected() const { return isHolding() && heldId_ == selectedId_; }
    bool isConfirmingCancel() const { return confirmingCancel_; }
    /// The operator has been told why they may not be finished, so their next return goes through.
    bool isWarning() const { return !warning_.isEmpty(); }
    void withdrawWarning();
    /// The page went away while they may have been typing, so the rest of a password must go nowhere.
    bool isDroppingKeys() const { return droppingKeys_; }
    void dropKeys(const QString& why, Tone tone = Tone::Warning);
    void acceptKeys() { droppingKeys_ = lostText_ = false; }
    /// Something that they typed has been dropped, so the page is not as they think.
    bool hasLostText() const { return lostText_; }
    void noteLostText();

    /// What the operator has written about a request, and not sent. It lasts as long as the request does.
    struct Drafts {
        QString note;
        QString message;
    };
    /// These are about the selected request.
    Drafts drafts() const { return drafts_.value(selectedId_); }
    void draftNote(const QString& text);
    void draftMessage(const QString& text);

    void select(const QString& id);
    void setFilter(const QString& text);
    void take(const QString& id);
    /// While one is held, goes back to that one.
    void takeNext();
    void extend();
    void putBack();
    /// Puts back a request that another holds.
    void recall(const QString& id) { perform(protocol::Recall{{id}}); }
    void saveAs(const LoginChoice& login);
    /// If something speaks against it, the first call only warns.
    Task<> returnControl(LoginChoice login);
    /// Whether the recording of the held request keeps what was typed or chosen in a step.
    Task<bool> keepValue(int step, bool keep) { return perform(protocol::KeepValue{heldId_, step, keep}); }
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
    void noticeWithdrawn(const QString& text);

private:
    void hold(const QString& id);
    void release(const QString& why, bool expected, Tone tone = Tone::Warning);
    void warn(const QString& objections);
    /// The sentence for an operator whose note has not reached the broker, after a space; or nothing.
    QString settleNote(const QString& id, const protocol::TakeoverView* takeover);
    void follow(const protocol::TakeoverView& takeover);
    void resynchronise();
    void keepSelection();
    /// False if the broker refused, which the operator has then been told.
    Task<bool> perform(protocol::Command command);
    Task<> performTake(QString id);

    client::BrokerMirror& mirror_;
    QueueModel model_;
    QString selectedId_;
    QString heldId_;
    /// The tab of `heldId_`; empty until the broker has confirmed the taking.
    QString heldPage_;
    /// By request.
    QHash<QString, Drafts> drafts_;
    /// The notice that is on show about returning.
    QString warning_;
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
