#include "ui/shell/Bindings.h"

#include "ui/theme/Widgets.h"

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

#include <array>

namespace baton::ui {
namespace {

struct Binding {
    Shortcut shortcut;
    QKeyCombination keys;
    const char* meaning;
};

constexpr std::array bindings{
    Binding{Shortcut::TakeNext, Qt::CTRL | Qt::Key_N, QT_TRANSLATE_NOOP("Keys", "Take the next request")},
    Binding{Shortcut::Return, Qt::CTRL | Qt::Key_Enter,
            QT_TRANSLATE_NOOP("Keys", "Return control to the agent")},
    Binding{Shortcut::Escape, Qt::Key_Escape,
            QT_TRANSLATE_NOOP("Keys", "Cancel the takeover; a second press confirms")},
    Binding{Shortcut::EscapeToPage, Qt::SHIFT | Qt::Key_Escape,
            QT_TRANSLATE_NOOP("Keys", "Send Esc to the page")},
    Binding{Shortcut::Reload, Qt::CTRL | Qt::Key_R, QT_TRANSLATE_NOOP("Keys", "Reload the page")},
    Binding{Shortcut::Address, Qt::CTRL | Qt::Key_L, QT_TRANSLATE_NOOP("Keys", "Go to the address bar")},
    Binding{Shortcut::Screenshot, Qt::CTRL | Qt::Key_S, QT_TRANSLATE_NOOP("Keys", "Save a screenshot")},
    Binding{Shortcut::Inspect, Qt::Key_F12, QT_TRANSLATE_NOOP("Keys", "Open the inspector")},
    Binding{Shortcut::LeavePage, Qt::Key_F6, QT_TRANSLATE_NOOP("Keys", "Leave the page, or go back into it")},
    Binding{Shortcut::Help, Qt::Key_F1, QT_TRANSLATE_NOOP("Keys", "Show this list")},
};

} // namespace

Shortcut shortcutOf(const QKeyEvent& event) {
    const auto key = static_cast<Qt::Key>(event.key() == Qt::Key_Return ? Qt::Key_Enter : event.key());
    const QKeyCombination pressed(event.modifiers() & ~(Qt::KeypadModifier | Qt::GroupSwitchModifier), key);
    const auto* found = std::ranges::find(bindings, pressed, &Binding::keys);
    return found == bindings.end() ? Shortcut::None : found->shortcut;
}

void showKeyList(QWidget* parent) {
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("keyList");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QCoreApplication::translate("Keys", "Keys"));
    auto* form = new QFormLayout(dialog);
    form->setContentsMargins(24, 20, 24, 16);
    form->setHorizontalSpacing(24);
    form->setVerticalSpacing(10);
    for (const Binding& binding : bindings)
        form->addRow(makeLabel(QKeySequence(binding.keys).toString(QKeySequence::NativeText), "strong"),
                     makeLabel(QCoreApplication::translate("Keys", binding.meaning)));
    form->addRow(makeLabel(
        QCoreApplication::translate("Keys", "Every other key, Tab and Ctrl+V included, goes to the page."),
        "quiet"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    form->addRow(buttons);
    dialog->open();
}

} // namespace baton::ui
