-- Chat, steps and pictures, sealed. The broker moves the rows of messages, steps and pictures here once it has a key,
-- and then drops those tables and the view of them.

-- The keys themselves are in the keychain, or derived from the key file. "proof" tells the right key from a wrong one.
CREATE TABLE journal_keys (
    id         TEXT PRIMARY KEY,
    kind       TEXT NOT NULL,
    proof      BYTEA NOT NULL,
    created_at BIGINT NOT NULL
);

-- "kind" is a message's sender or a picture's kind, and "name" the name of a sender.
CREATE TABLE journal (
    takeover_id TEXT NOT NULL REFERENCES takeovers (id) ON DELETE CASCADE,
    list        TEXT NOT NULL,
    number      INTEGER NOT NULL,
    at          BIGINT NOT NULL,
    kind        TEXT NOT NULL,
    name        TEXT NOT NULL,
    key_id      TEXT NOT NULL,
    content     BYTEA NOT NULL,
    PRIMARY KEY (takeover_id, list, number)
);
CREATE INDEX journal_pictures_by_time ON journal (at) WHERE list = 'pictures';

CREATE VIEW unsealed_journal (takeover_id, list, number, at, kind, name, key_id, content) AS
    SELECT takeover_id, 'messages', number, at, sender, name, '', text FROM messages
    UNION ALL SELECT takeover_id, 'steps', number, at, '', '', '', step FROM steps
    UNION ALL SELECT takeover_id, 'pictures', number, at, kind, '', '', data FROM pictures;

-- A message's number is never used again, even after the message is erased: an agent asks for those after it.
ALTER TABLE takeovers ADD COLUMN last_message INTEGER NOT NULL DEFAULT 0;

-- The takeovers whose final address may still hold a token. The broker masks those, and then drops this table.
CREATE TABLE unmasked_addresses AS SELECT id FROM takeovers WHERE final_url <> '';
