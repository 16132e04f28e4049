-- The sites of a takeover's login, with a space between them; the fields whose values it records, in JSON; and
-- who put it back.

ALTER TABLE takeovers ADD COLUMN sites TEXT NOT NULL DEFAULT '';
ALTER TABLE takeovers ADD COLUMN sites_left_out TEXT NOT NULL DEFAULT '';
ALTER TABLE takeovers ADD COLUMN not_signed_in INTEGER NOT NULL DEFAULT 0;
ALTER TABLE takeovers ADD COLUMN record_values TEXT NOT NULL DEFAULT '';
ALTER TABLE takeovers ADD COLUMN put_back_by TEXT NOT NULL DEFAULT '';

-- Which version of a saved login a context of an attached browser has. It holds no value of the login.
CREATE TABLE login_copies (
    context_id  TEXT NOT NULL,
    name        TEXT NOT NULL,
    session_key TEXT NOT NULL,
    version     TEXT NOT NULL,
    revision    INTEGER NOT NULL,
    sites       TEXT NOT NULL,
    noted_at    BIGINT NOT NULL,
    PRIMARY KEY (context_id, name)
);
