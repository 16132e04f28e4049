#include "ui/shell/KeyList.h"

#include "ui/keys/Keymap.h"
#include "ui/widgets/Form.h"
#include "ui/widgets/Labels.h"

#include <QCoreApplication>

namespace baton::ui {
namespace {

struct KeyList {
    Q_DECLARE_TR_FUNCTIONS(baton::ui::KeyList)
};

} // namespace

void showKeyList(QWidget* parent) {
    auto* form = new Form(parent, "keyList", KeyList::tr("Keys"));
    const auto add = [form](const QString& keys, const QString& meaning) {
        form->rows().addRow(makeLabel(keys, "strong"), makeLabel(meaning));
    };
    for (const Shortcut shortcut : Keymap::instance().bindings().keys())
        add(keyName(shortcut), Keymap::meaningOf(shortcut));
    form->rows().addRow(makeLabel(KeyList::tr("The page gets every other key. Outside it:"), "quiet"));
    add(keyName(pageKeys.front()) + " … " + keyName(pageKeys.back()),
        KeyList::tr("Queue, Browsers, Saved logins, History"));
    add(keyName(settingsKey), KeyList::tr("Settings, where the keys above can be changed"));
    form->rows().setVerticalSpacing(5);
    form->finish({nullptr, form->makeClose()});
}

} // namespace baton::ui
