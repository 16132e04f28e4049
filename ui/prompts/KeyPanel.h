#pragma once

#include "core/async/Task.h"
#include "core/fido/Keys.h"
#include "ui/prompts/PageCard.h"
#include "ui/widgets/Labels.h"
#include "ui/widgets/Tone.h"

#include <QLineEdit>
#include <QListWidget>

namespace baton::ui {

/// A page's request for a security key. It names the site, and wakes no key until the operator agrees. The
/// PIN goes from here to the key, and of several accounts only the chosen one is sent to the broker.
class KeyPanel : public PageCard {
    Q_OBJECT

public:
    /// The panel's owner must call `keys.cancel()` when it drops the panel.
    KeyPanel(protocol::KeyRequest request, fido::Keys& keys, bool interactive, QWidget* parent);

    /// Declines at once if the request is not the site's to make, or no key is plugged in.
    void start();

signals:
    void declined(const QString& why);

protected:
    void answer(bool accept) override;

private:
    static QString headlineOf(const protocol::KeyRequest& request);
    static QString describe(const fido::Outcome& outcome);
    Task<> checkRequest();
    Task<> attempt();
    void present(const fido::Outcome& outcome);
    void say(const QString& text, Tone tone = Tone::Plain);
    void decline(const QString& why);

    protocol::KeyRequest request_;
    fido::Keys& keys_;
    fido::Outcome last_;
    QLabel* state_ = makeLabel();
    QLineEdit* pin_ = new QLineEdit(this);
    QListWidget* accounts_ = new QListWidget(this);

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::ui
