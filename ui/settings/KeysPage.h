#pragma once

#include "ui/keys/Keymap.h"
#include "ui/widgets/Form.h"

#include <QJsonObject>

namespace baton::ui {

/// A button for each of Baton's keys. Pressing one makes it listen for the new key.
class KeysPage : public FormRows {
    Q_OBJECT

public:
    explicit KeysPage(Bindings bindings);

    /// The setting `keys`. Throws if the keys cannot all be bound.
    QJsonObject setting() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void listenFor(Shortcut shortcut);

    Bindings bindings_;
    QMap<Shortcut, QPushButton*> buttons_;
    Shortcut listening_ = Shortcut::None;
};

} // namespace baton::ui
