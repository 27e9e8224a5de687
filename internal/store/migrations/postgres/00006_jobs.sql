-- +goose Up

-- What a run's journal comes to, so that lists read no events. Until digested is 1, only search can be relied on.
ALTER TABLE runs ADD COLUMN digested BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN search TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN summary TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN score BIGINT;
ALTER TABLE runs ADD COLUMN reasoning TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN uncertain BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN model_calls BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN tokens_in BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN tokens_out BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN recorded BIGINT NOT NULL DEFAULT 0;

-- It holds all that a list is filtered by, so a search reads the rows of one page only.
CREATE INDEX runs_listed ON runs (started_ms, id, status, recorded, app, search);
CREATE INDEX runs_undigested ON runs (id) WHERE digested = 0;
CREATE INDEX runs_by_dataset ON runs (dataset, started_ms);

-- A run that was accepted has a job until it has ended.
CREATE TABLE jobs (
    run_id    TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    queued_us BIGINT NOT NULL,
    site      TEXT NOT NULL,
    request   BYTEA NOT NULL, -- sealed
    -- Only the latest attempt may write to the journal. It is waiting until one has taken it, and again when it is put back.
    attempt   BIGINT NOT NULL DEFAULT 0,
    waiting   BIGINT NOT NULL DEFAULT 1,
    setback   TEXT NOT NULL DEFAULT '',
    cancel    BIGINT NOT NULL DEFAULT 0,
    -- The seq of the latest question that has been answered.
    answered  BIGINT NOT NULL DEFAULT 0,
    answer    BYTEA, -- sealed
    rowid     BIGINT GENERATED ALWAYS AS IDENTITY
);

-- What outlives a job: the means to know its request when it is sent again, and the options that no journal holds.
CREATE TABLE submissions (
    run_id          TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    idempotency_key TEXT UNIQUE,
    digest          BYTEA, -- sealed
    options         TEXT NOT NULL,
    rowid           BIGINT GENERATED ALWAYS AS IDENTITY
);
