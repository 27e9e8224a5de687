-- +goose Up

-- The columns are those of a home. A schedule that is already here gets no next_ms, and Temporal goes on keeping its times.
ALTER TABLE schedules ADD COLUMN next_ms BIGINT NOT NULL DEFAULT 0;
ALTER TABLE schedules ADD COLUMN webhook TEXT NOT NULL DEFAULT '';
ALTER TABLE schedules ADD COLUMN awaited BIGINT NOT NULL DEFAULT 0;
ALTER TABLE schedules ADD COLUMN reading TEXT NOT NULL DEFAULT '';
