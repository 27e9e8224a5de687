-- +goose Up

-- What tells one run of a task from another in a list. vars is JSON, and has no secret.
ALTER TABLE runs ADD COLUMN vars TEXT NOT NULL DEFAULT '{}';
ALTER TABLE runs ADD COLUMN rehearsal INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN failure TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN judge TEXT NOT NULL DEFAULT '';
-- The dataset's folder, whatever the working folder is.
ALTER TABLE runs ADD COLUMN dataset_path TEXT NOT NULL DEFAULT '';

-- The text that is searched is too long for an index of PostgreSQL's.
DROP INDEX runs_listed;
CREATE INDEX runs_listed ON runs (started_ms, id, status, uncertain, rehearsal, recorded, app);

-- The next list fills in the new columns from the journals.
UPDATE runs SET digested = 0;

-- The browsers that are signed in to the dashboard, each by a hash of its cookie.
CREATE TABLE sessions (
    hash       TEXT PRIMARY KEY,
    expires_ms INTEGER NOT NULL
) STRICT;
