-- +goose Up

-- A run reads the steps of its site's plans, and then only the plans that may fit. One with no step here is always read.
ALTER TABLE plans ADD COLUMN step TEXT NOT NULL DEFAULT '';

-- A cast of the whole body would fail on one that is damaged.
UPDATE plans SET step = coalesce(substring(body FROM '"step":("(?:[^"\\]|\\.)*")')::json #>> '{}', '') WHERE strpos(body, '\u0000') = 0;
