#pragma once

#include "core/history/Database.h"
#include "core/takeover/Journal.h"

namespace baton::history {

/// The chat, steps and pictures of takeovers. Lists have the oldest first.
class JournalStore {
public:
    explicit JournalStore(Database& database) : database_(database) {}

    void add(const QString& takeoverId, const ChatMessage& message);
    /// Replaces the step of that number, if there is one.
    void add(const QString& takeoverId, const Step& step);
    void add(const QString& takeoverId, const KeptPicture& picture);

    std::vector<ChatMessage> messages(const QString& takeoverId, int after) const;
    std::vector<Step> steps(const QString& takeoverId) const;
    std::optional<Step> lastStep(const QString& takeoverId) const;
    std::vector<KeptPicture> pictures(const QString& takeoverId) const;
    std::optional<KeptPicture> picture(const QString& takeoverId, int number) const;
    int messageCount(const QString& takeoverId, std::optional<Sender> from = {}) const;

private:
    Database& database_;
};

} // namespace baton::history
