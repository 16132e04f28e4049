#include "core/protocol/MacKeys.h"

#include <QHash>

namespace baton::protocol {

QString macEditingCommand(const Key& key) {
    using Table = QHash<std::pair<int, QString>, QString>;
    static const Table moves{{{Meta, "arrowleft"}, "moveToBeginningOfLine"},
                             {{Meta, "arrowright"}, "moveToEndOfLine"},
                             {{Meta, "arrowup"}, "moveToBeginningOfDocument"},
                             {{Meta, "arrowdown"}, "moveToEndOfDocument"},
                             {{Alt, "arrowleft"}, "moveWordLeft"},
                             {{Alt, "arrowright"}, "moveWordRight"},
                             {{Alt, "arrowup"}, "moveToBeginningOfParagraph"},
                             {{Alt, "arrowdown"}, "moveToEndOfParagraph"},
                             {{Control, "a"}, "moveToBeginningOfParagraph"},
                             {{Control, "e"}, "moveToEndOfParagraph"},
                             {{Control, "b"}, "moveBackward"},
                             {{Control, "f"}, "moveForward"},
                             {{Control, "p"}, "moveUp"},
                             {{Control, "n"}, "moveDown"}};
    static const Table edits{{{Meta, "a"}, "selectAll"},
                             {{Meta, "z"}, "undo"},
                             {{Meta | Shift, "z"}, "redo"},
                             {{Meta, "backspace"}, "deleteToBeginningOfLine"},
                             {{Alt, "backspace"}, "deleteWordBackward"},
                             {{Alt, "delete"}, "deleteWordForward"},
                             {{Control, "d"}, "deleteForward"},
                             {{Control, "h"}, "deleteBackward"},
                             {{Control, "k"}, "deleteToEndOfParagraph"},
                             {{Control, "t"}, "transpose"}};
    const QString name = key.key.toLower();
    const QString move = moves.value({key.modifiers & ~Shift, name});
    if (move.isEmpty())
        return edits.value({key.modifiers, name});
    return (key.modifiers & Shift) != 0 ? move + "AndModifySelection" : move;
}

bool usesClipboard(const Key& key) {
    constexpr int insertCode = 45;
    constexpr int deleteCode = 46;
    const int held = key.modifiers & ~Shift;
    const bool isLetter = key.keyCode == 'C' || key.keyCode == 'V' || key.keyCode == 'X';
    return (isLetter && (held == Control || held == Meta)) ||
           (key.keyCode == insertCode && key.modifiers != 0) ||
           (key.keyCode == deleteCode && key.modifiers == Shift);
}

} // namespace baton::protocol
