-- +goose Up

-- Queries break ties by rowid, which SQLite gives every table. Here it is a column.

-- A run's row repeats what its journal says, so that listing reads no events.
CREATE TABLE runs (
    id          TEXT PRIMARY KEY,
    started_ms  BIGINT NOT NULL,
    task        TEXT NOT NULL DEFAULT '',
    app         TEXT NOT NULL DEFAULT '',
    status      TEXT NOT NULL,
    duration_ms BIGINT NOT NULL DEFAULT 0,
    dataset     TEXT NOT NULL DEFAULT '',
    rowid       BIGINT GENERATED ALWAYS AS IDENTITY
);

CREATE INDEX runs_by_start ON runs (started_ms);

CREATE TABLE events (
    run_id         TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    seq            BIGINT NOT NULL,
    body           TEXT NOT NULL,
    has_screenshot BIGINT NOT NULL,
    has_snapshot   BIGINT NOT NULL,
    PRIMARY KEY (run_id, seq),
    rowid          BIGINT GENERATED ALWAYS AS IDENTITY
);
