-- A request for a code: its type, field and origins, in JSON. Never the code.

ALTER TABLE takeovers ADD COLUMN challenge TEXT NOT NULL DEFAULT '';
