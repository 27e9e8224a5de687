-- +goose Up

-- A run's row repeats what its journal says, so that listing reads no events.
CREATE TABLE runs (
    id          TEXT PRIMARY KEY,
    started_ms  INTEGER NOT NULL,
    task        TEXT NOT NULL DEFAULT '',
    app         TEXT NOT NULL DEFAULT '',
    status      TEXT NOT NULL,
    duration_ms INTEGER NOT NULL DEFAULT 0,
    dataset     TEXT NOT NULL DEFAULT ''
) STRICT;

CREATE INDEX runs_by_start ON runs (started_ms);

CREATE TABLE events (
    run_id         TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    seq            INTEGER NOT NULL,
    body           TEXT NOT NULL,
    has_screenshot INTEGER NOT NULL,
    has_snapshot   INTEGER NOT NULL,
    PRIMARY KEY (run_id, seq)
) STRICT;
