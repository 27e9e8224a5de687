-- +goose Up

CREATE TABLE secrets (
    name   TEXT PRIMARY KEY,
    sealed BYTEA NOT NULL,
    rowid  BIGINT GENERATED ALWAYS AS IDENTITY
);
