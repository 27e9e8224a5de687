-- +goose Up

ALTER TABLE schedules ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
-- The id of the saved flow that it runs, if its request has none of its own.
ALTER TABLE schedules ADD COLUMN flow TEXT NOT NULL DEFAULT '';

-- How a scheduled run differs from the last one that succeeded, as JSON.
ALTER TABLE runs ADD COLUMN changes TEXT NOT NULL DEFAULT '';
