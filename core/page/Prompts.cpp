#include "core/page/Prompts.h"

namespace baton::page {

int Prompts::raise(protocol::Prompt prompt, Handler handler) {
    const int number = prompt.number = ++last_;
    open_.emplace(number, std::pair(std::move(prompt), std::move(handler)));
    emit changed();
    return number;
}

void Prompts::withdraw(int number) {
    if (open_.erase(number) > 0)
        emit changed();
}

bool Prompts::has(int number) const {
    return open_.contains(number);
}

protocol::Prompt Prompts::current() const {
    for (const auto& [number, entry] : open_)
        if (blocksPage(entry.first.kind))
            return entry.first;
    return open_.empty() ? protocol::Prompt() : open_.rbegin()->second.first;
}

Task<> Prompts::answer(protocol::Answer answer) {
    const auto entry = open_.extract(answer.prompt);
    if (!entry)
        co_return;
    emit answered(entry.mapped().first, answer);
    emit changed();
    co_await entry.mapped().second(answer);
}

} // namespace baton::page
