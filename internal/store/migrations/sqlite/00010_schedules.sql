-- +goose Up

CREATE TABLE schedules (
    id       TEXT PRIMARY KEY,
    name     TEXT NOT NULL UNIQUE,
    cron     TEXT NOT NULL,
    zone     TEXT NOT NULL,
    task     TEXT NOT NULL,
    request  BLOB NOT NULL, -- sealed, with the webhook's address and secret
    last_run TEXT NOT NULL DEFAULT '',
    problem  TEXT NOT NULL DEFAULT '',
    -- It only ever moves forward, and whoever moves it makes the run.
    next_ms  INTEGER NOT NULL,
    -- The webhook's host.
    webhook  TEXT NOT NULL DEFAULT '',
    -- 1 until the end of the last run has been dealt with.
    awaited  INTEGER NOT NULL DEFAULT 0,
    -- What the last run that succeeded read, as JSON.
    reading  TEXT NOT NULL DEFAULT ''
) STRICT;

-- The id of the schedule that made the run.
ALTER TABLE runs ADD COLUMN schedule TEXT NOT NULL DEFAULT '';

-- A message to a schedule's webhook. It is pending while it has a next_ms.
CREATE TABLE deliveries (
    id         TEXT PRIMARY KEY,
    schedule   TEXT NOT NULL,
    body       TEXT NOT NULL,
    created_ms INTEGER NOT NULL,
    attempts   INTEGER NOT NULL DEFAULT 0,
    next_ms    INTEGER NOT NULL,
    error      TEXT NOT NULL DEFAULT ''
) STRICT;

CREATE INDEX deliveries_by_schedule ON deliveries (schedule, created_ms);
CREATE INDEX deliveries_pending ON deliveries (next_ms) WHERE next_ms > 0;
