#pragma once

#include "core/takeover/Journal.h"

#include <QTextEdit>

namespace baton::ui {

/// Messages in bubbles, as text that can be selected.
class ChatView : public QTextEdit {
public:
    ChatView();

    void add(const ChatMessage& message);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace baton::ui
