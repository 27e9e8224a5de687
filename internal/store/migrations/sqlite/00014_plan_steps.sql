-- +goose Up

-- A run reads the steps of its site's plans, and then only the plans that may fit. One with no step here is always read.
ALTER TABLE plans ADD COLUMN step TEXT NOT NULL DEFAULT '';

UPDATE plans SET step = coalesce(json_extract(body, '$.step'), '') WHERE json_valid(body) AND instr(body, '\u0000') = 0;

CREATE INDEX plans_by_step ON plans (site, step);
