-- +goose Up

-- A plan outlives the run that it was learned from.
CREATE TABLE plans (
    id      TEXT PRIMARY KEY,
    site    TEXT NOT NULL,
    key     TEXT NOT NULL,
    used_ms BIGINT NOT NULL,
    body    TEXT NOT NULL,
    rowid   BIGINT GENERATED ALWAYS AS IDENTITY
);

CREATE INDEX plans_by_site ON plans (site, key);

-- How far each task has got, for a run that is to do it only once.
CREATE TABLE progress (
    task   TEXT PRIMARY KEY,
    run_id TEXT NOT NULL,
    done   BIGINT NOT NULL,
    total  BIGINT NOT NULL,
    url    TEXT NOT NULL,
    doubt  TEXT NOT NULL,
    rowid  BIGINT GENERATED ALWAYS AS IDENTITY
);

-- Small facts that outlive a run, such as where a task that names no place was found to start.
CREATE TABLE notes (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL,
    rowid BIGINT GENERATED ALWAYS AS IDENTITY
);
