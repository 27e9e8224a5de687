-- +goose Up

CREATE TABLE examples (
    id           BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run_id       TEXT NOT NULL UNIQUE REFERENCES runs (id) ON DELETE CASCADE,
    host         TEXT NOT NULL,
    task         TEXT NOT NULL,
    words        TEXT NOT NULL,
    outline      TEXT NOT NULL,
    vector_model TEXT,
    vector       BYTEA -- little-endian float32s
);

-- The words are stems already. A task can be too long for any other index.
CREATE INDEX example_words ON examples USING gin (to_tsvector('simple', words));
