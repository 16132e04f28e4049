-- The message that a notice has gone out in, if a retry must repeat that very message; and the mail addresses that
-- still lack it, with a comma between them, unless all do.

ALTER TABLE outbox ADD COLUMN letter TEXT NOT NULL DEFAULT '';
ALTER TABLE outbox ADD COLUMN recipients TEXT NOT NULL DEFAULT '';

-- Telegram gives a group a new id when it becomes a supergroup.
CREATE TABLE moved_chats (
    id     TEXT PRIMARY KEY,
    new_id TEXT NOT NULL
);
