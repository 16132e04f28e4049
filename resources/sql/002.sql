-- Returning by a condition, and saving logins. The logins themselves are in the vault's files.

ALTER TABLE takeovers ADD COLUMN resume_on TEXT NOT NULL DEFAULT '';
ALTER TABLE takeovers ADD COLUMN is_sign_in INTEGER NOT NULL DEFAULT 0;
ALTER TABLE takeovers ADD COLUMN save_state TEXT NOT NULL DEFAULT '';
ALTER TABLE takeovers ADD COLUMN save_as TEXT NOT NULL DEFAULT '';
ALTER TABLE takeovers ADD COLUMN save_may_replace INTEGER NOT NULL DEFAULT 0;
ALTER TABLE takeovers ADD COLUMN save_error TEXT NOT NULL DEFAULT '';

CREATE TABLE login_uses (
    name    TEXT PRIMARY KEY,
    used_at BIGINT NOT NULL
);
