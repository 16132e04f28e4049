-- The message ids and arguments of "save_error", in JSON, so that a console can translate it. Older rows have only the
-- English text.

ALTER TABLE takeovers ADD COLUMN save_error_parts TEXT NOT NULL DEFAULT '';
