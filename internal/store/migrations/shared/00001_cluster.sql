-- +goose Up

-- What a file's lock is to one machine. A lease lapses unless its holder renews it.
CREATE TABLE leases (
    name    TEXT PRIMARY KEY,
    holder  TEXT NOT NULL,
    renewed TIMESTAMPTZ NOT NULL DEFAULT now()
);

-- When Temporal is to be told of a job again, in case it never heard or has forgotten.
ALTER TABLE jobs ADD COLUMN remind TIMESTAMPTZ NOT NULL DEFAULT now() + interval '10 seconds';
CREATE INDEX jobs_by_site ON jobs (site, queued_us);

-- The latest picture of a run that someone watches. It is empty once there will be no more.
CREATE UNLOGGED TABLE frames (
    run_id  TEXT PRIMARY KEY REFERENCES jobs (run_id) ON DELETE CASCADE,
    watched TIMESTAMPTZ NOT NULL DEFAULT now(),
    number  BIGINT NOT NULL DEFAULT 0,
    jpeg    BYTEA
);

-- Temporal knows a schedule by its id, and has its times.
CREATE TABLE schedules (
    id       TEXT PRIMARY KEY,
    name     TEXT NOT NULL UNIQUE,
    cron     TEXT NOT NULL,
    zone     TEXT NOT NULL,
    task     TEXT NOT NULL,
    request  BYTEA NOT NULL, -- sealed
    last_run TEXT NOT NULL DEFAULT '',
    problem  TEXT NOT NULL DEFAULT ''
);
