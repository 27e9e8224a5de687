-- +goose Up

-- How far the task has got in a loop, as JSON.
ALTER TABLE progress ADD COLUMN items TEXT NOT NULL DEFAULT '';
