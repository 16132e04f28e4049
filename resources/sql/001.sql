-- Times are milliseconds since 1970, UTC. Empty text means "none".
-- Only types and clauses that PostgreSQL has too.

CREATE TABLE tokens (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL UNIQUE,
    role       TEXT NOT NULL,
    states     TEXT NOT NULL,
    hash       TEXT NOT NULL UNIQUE,
    created_at BIGINT NOT NULL
);

CREATE TABLE sessions (
    session_key  TEXT PRIMARY KEY,
    id           TEXT NOT NULL,
    agent        TEXT NOT NULL,
    owner        TEXT NOT NULL,
    link_secret  TEXT NOT NULL UNIQUE,
    kind         TEXT NOT NULL,
    cdp_url      TEXT NOT NULL,
    idle_timeout BIGINT NOT NULL,
    created_at   BIGINT NOT NULL,
    closed_at    BIGINT
);

CREATE INDEX sessions_by_id ON sessions (id);
CREATE INDEX sessions_open ON sessions (created_at) WHERE closed_at IS NULL;

CREATE TABLE takeovers (
    id                TEXT PRIMARY KEY,
    link_secret       TEXT NOT NULL UNIQUE,
    session_key       TEXT NOT NULL REFERENCES sessions (session_key),
    session_id        TEXT NOT NULL,
    agent             TEXT NOT NULL,
    owner             TEXT NOT NULL,
    context_id        TEXT NOT NULL,
    reason            TEXT NOT NULL,
    instructions      TEXT NOT NULL,
    urgency           TEXT NOT NULL,
    timeout           BIGINT NOT NULL,
    banner            INTEGER NOT NULL,
    on_complete       TEXT NOT NULL,
    on_timeout        TEXT NOT NULL,
    fallback          TEXT NOT NULL,
    started_by_person INTEGER NOT NULL,
    created_at        BIGINT NOT NULL,
    latest_end        BIGINT NOT NULL,

    revision          INTEGER NOT NULL,
    target_id         TEXT NOT NULL,
    site              TEXT NOT NULL,
    status            TEXT NOT NULL,
    seat              TEXT NOT NULL,
    operator          TEXT NOT NULL,
    expires_at        BIGINT NOT NULL,
    taken_at          BIGINT,
    ended_at          BIGINT,
    resumed_by        TEXT NOT NULL,
    note              TEXT NOT NULL,
    final_url         TEXT NOT NULL
);

CREATE UNIQUE INDEX takeovers_one_open_per_context ON takeovers (context_id) WHERE ended_at IS NULL;
CREATE INDEX takeovers_by_time ON takeovers (created_at, id);
CREATE INDEX takeovers_by_session ON takeovers (session_id, created_at);
