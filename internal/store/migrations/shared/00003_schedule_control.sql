-- +goose Up

-- The columns are those of a home.
ALTER TABLE schedules ADD COLUMN paused BIGINT NOT NULL DEFAULT 0;
ALTER TABLE schedules ADD COLUMN flow TEXT NOT NULL DEFAULT '';
