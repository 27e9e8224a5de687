-- +goose Up

-- The table of schedules is in migrations/shared, where it was first.

-- The id of the schedule that made the run.
ALTER TABLE runs ADD COLUMN schedule TEXT NOT NULL DEFAULT '';

-- A message to a schedule's webhook. It is pending while it has a next_ms.
CREATE TABLE deliveries (
    id         TEXT PRIMARY KEY,
    schedule   TEXT NOT NULL,
    body       TEXT NOT NULL,
    created_ms BIGINT NOT NULL,
    attempts   BIGINT NOT NULL DEFAULT 0,
    next_ms    BIGINT NOT NULL,
    error      TEXT NOT NULL DEFAULT ''
);

CREATE INDEX deliveries_by_schedule ON deliveries (schedule, created_ms);
CREATE INDEX deliveries_pending ON deliveries (next_ms) WHERE next_ms > 0;
