-- +goose Up

CREATE TABLE flows (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    -- The text of its file, which holds no secret.
    content    TEXT NOT NULL,
    written_ms INTEGER NOT NULL,
    -- It rises with each change, so that of two people who edit at once neither undoes the other.
    revision   INTEGER NOT NULL
) STRICT;

-- The id of the saved flow that the run did.
ALTER TABLE runs ADD COLUMN flow TEXT NOT NULL DEFAULT '';
CREATE INDEX runs_by_flow ON runs (flow, started_ms) WHERE flow <> '';

-- A saved flow's run over a table.
CREATE TABLE batches (
    id         TEXT PRIMARY KEY,
    flow       TEXT NOT NULL REFERENCES flows (id) ON DELETE CASCADE,
    source     TEXT NOT NULL,
    started_ms INTEGER NOT NULL,
    content    BLOB NOT NULL, -- sealed
    -- When the server that does it was last heard of, or 0 once it has ended.
    seen_ms    INTEGER NOT NULL,
    stopping   INTEGER NOT NULL DEFAULT 0,
    failure    TEXT NOT NULL DEFAULT ''
) STRICT;

CREATE TABLE batch_rows (
    batch   TEXT NOT NULL REFERENCES batches (id) ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    outcome TEXT NOT NULL, -- JSON
    PRIMARY KEY (batch, number)
) STRICT;
