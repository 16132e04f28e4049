#pragma once

#include "core/async/Task.h"
#include "core/protocol/Prompts.h"

#include <QObject>

namespace baton::page {

/// The questions that one tab has for a person, such as a dialog or a select's list. The newest one is shown,
/// unless an older one blocks the page.
class Prompts : public QObject {
    Q_OBJECT

public:
    using Handler = std::function<Task<>(protocol::Answer)>;

    /// Gives the prompt's number.
    int raise(protocol::Prompt prompt, Handler handler);
    /// Does nothing if the prompt has gone.
    void withdraw(int number);
    bool has(int number) const;
    /// The prompt to show. Its kind is `None` if there is none.
    protocol::Prompt current() const;
    /// An answer to a prompt that has gone is dropped.
    Task<> answer(protocol::Answer answer);

signals:
    void changed();
    void answered(const baton::protocol::Prompt& prompt, const baton::protocol::Answer& answer);

private:
    std::map<int, std::pair<protocol::Prompt, Handler>> open_;
    int last_ = 0;

    friend TaskScope;
    TaskScope tasks_;
};

} // namespace baton::page
