#include "ui/settings/KeysPage.h"

#include "ui/widgets/Buttons.h"

#include <QKeyEvent>

namespace baton::ui {

KeysPage::KeysPage(Bindings bindings) : bindings_(std::move(bindings)) {
    addNote(tr("Press a button, then the new key. Tab leaves it as it was. The page gets these keys only "
               "from the menu above it."));
    for (const Shortcut shortcut : bindings_.keys()) {
        QPushButton* button = add(nameOf(shortcut), Keymap::meaningOf(shortcut), makeButton({}, {}));
        button->installEventFilter(this);
        connect(button, &QPushButton::clicked, this, [this, button, shortcut] {
            button->setFocus();
            listenFor(shortcut);
        });
        buttons_.insert(shortcut, button);
    }
    QPushButton* reset = makeButton("resetKeys", tr("Back to the usual keys"));
    connect(reset, &QPushButton::clicked, this, [this] {
        bindings_ = Keymap::defaults();
        listenFor(Shortcut::None);
    });
    rows().addRow(QString(), reset);
    rows().setVerticalSpacing(4);
    listenFor(Shortcut::None);
}

QJsonObject KeysPage::setting() const {
    Keymap::requireDistinct(bindings_);
    const auto texts = Keymap::write(bindings_);
    Keymap::read(texts);
    QJsonObject setting;
    for (const auto& [name, text] : texts.asKeyValueRange())
        setting.insert(name, text);
    return setting;
}

bool KeysPage::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (listening_ == Shortcut::None)
        return false;
    if (event->type() == QEvent::FocusOut)
        listenFor(Shortcut::None);
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return false;
    const QKeyCombination keys = static_cast<QKeyEvent*>(event)->keyCombination();
    if (keys.key() == Qt::Key_Tab || keys.key() == Qt::Key_Backtab)
        return false;
    if (event->type() == QEvent::KeyPress && !Keymap::isModifier(keys.key())) {
        bindings_[listening_] = Keymap::normalised(keys);
        listenFor(Shortcut::None);
    }
    event->accept();
    return true;
}

void KeysPage::listenFor(Shortcut shortcut) {
    listening_ = shortcut;
    for (const auto& [each, button] : buttons_.asKeyValueRange()) {
        const QString text = each == shortcut ? tr("Press the new key…") : keyName(bindings_[each]);
        button->setText(QString(text).replace('&', "&&"));
        button->setAccessibleName(Keymap::meaningOf(each) + ": " + text);
    }
}

} // namespace baton::ui
