#pragma once

#include "core/async/Task.h"
#include "core/protocol/Prompts.h"

#include <QObject>

namespace baton::chromium {

/// What one tab is asking a person. The newest is the one on show, unless an older one blocks the page.
class Prompts : public QObject {
    Q_OBJECT

public:
    using Handler = std::function<Task<>(protocol::Answer)>;

    /// Gives its number.
    int raise(protocol::Prompt prompt, Handler handler);
    /// Does nothing if it has gone.
    void withdraw(int number);
    bool has(int number) const;
    /// Of kind `None` if there is none.
    protocol::Prompt current() const;
    /// An answer to one that has gone is dropped.
    Task<> answer(protocol::Answer answer);

signals:
    void changed();
    void answered(const baton::protocol::Prompt& prompt, const baton::protocol::Answer& answer);

private:
    std::map<int, std::pair<protocol::Prompt, Handler>> open_;
    int last_ = 0;
};

} // namespace baton::chromium
