-- +goose Up

-- What the journal and the files of a run that has ended take. It is NULL until the run has been measured.
ALTER TABLE runs ADD COLUMN bytes INTEGER;
ALTER TABLE runs ADD COLUMN downloaded INTEGER NOT NULL DEFAULT 0;
