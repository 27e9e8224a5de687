-- +goose Up

-- The new columns of schedules are in migrations/shared.

-- How a scheduled run differs from the last one that succeeded, as JSON.
ALTER TABLE runs ADD COLUMN changes TEXT NOT NULL DEFAULT '';
