-- Teams: grants, the audit trail, guides, the outbox, and the indexes of history and retention.

ALTER TABLE tokens ADD COLUMN grants TEXT NOT NULL DEFAULT '';

CREATE TABLE audit (
    id      BIGINT PRIMARY KEY,
    at      BIGINT NOT NULL,
    who     TEXT NOT NULL,
    deed    TEXT NOT NULL,
    kind    TEXT NOT NULL,
    subject TEXT NOT NULL
);
CREATE INDEX audit_by_subject ON audit (subject, id);
CREATE INDEX audit_by_time ON audit (at);

CREATE TABLE guides (
    folded_reason TEXT PRIMARY KEY,
    reason        TEXT NOT NULL,
    steps         TEXT NOT NULL,
    outcome       TEXT NOT NULL,
    author        TEXT NOT NULL
);

-- A row names its takeover and no more, so that no link or secret is stored here.
CREATE TABLE outbox (
    id          TEXT PRIMARY KEY,
    channel     TEXT NOT NULL,
    event       TEXT NOT NULL,
    takeover_id TEXT NOT NULL REFERENCES takeovers (id) ON DELETE CASCADE,
    created_at  BIGINT NOT NULL,
    due_at      BIGINT NOT NULL,
    attempts    INTEGER NOT NULL
);
CREATE INDEX outbox_by_channel ON outbox (channel, due_at);
CREATE INDEX outbox_by_takeover ON outbox (takeover_id);

-- It holds all that the filters and the figures read, so that they never visit the table.
DROP INDEX takeovers_by_time;
CREATE INDEX takeovers_by_time ON takeovers
    (created_at, id, status, taken_at, ended_at, agent, operator, owner, reason, site, session_id);
CREATE INDEX takeovers_by_session_key ON takeovers (session_key);
CREATE INDEX pictures_by_time ON pictures (at);
CREATE INDEX sessions_by_end ON sessions (closed_at);
