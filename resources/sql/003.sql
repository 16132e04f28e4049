-- What is kept with a takeover: its chat, the operator's steps, and pictures. Each counts from 1 per takeover.

CREATE TABLE messages (
    takeover_id TEXT NOT NULL REFERENCES takeovers (id) ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    at          BIGINT NOT NULL,
    sender      TEXT NOT NULL,
    name        TEXT NOT NULL,
    text        TEXT NOT NULL,
    PRIMARY KEY (takeover_id, number)
);

CREATE TABLE steps (
    takeover_id TEXT NOT NULL REFERENCES takeovers (id) ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    at          BIGINT NOT NULL,
    step        TEXT NOT NULL,
    PRIMARY KEY (takeover_id, number)
);

CREATE TABLE pictures (
    takeover_id TEXT NOT NULL REFERENCES takeovers (id) ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    at          BIGINT NOT NULL,
    kind        TEXT NOT NULL,
    data        BYTEA NOT NULL,
    PRIMARY KEY (takeover_id, number)
);
