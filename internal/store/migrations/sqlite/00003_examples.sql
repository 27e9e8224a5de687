-- +goose Up

CREATE TABLE examples (
    id           INTEGER PRIMARY KEY,
    run_id       TEXT NOT NULL UNIQUE REFERENCES runs (id) ON DELETE CASCADE,
    host         TEXT NOT NULL,
    task         TEXT NOT NULL,
    words        TEXT NOT NULL,
    outline      TEXT NOT NULL,
    vector_model TEXT,
    vector       BLOB -- little-endian float32s
) STRICT;

CREATE INDEX examples_by_task ON examples (host, task);

CREATE VIRTUAL TABLE example_words USING fts5 (words, content = 'examples', content_rowid = 'id');

-- Otherwise the words of a removed run stay in the index.
INSERT INTO example_words (example_words, rank) VALUES ('secure-delete', 1);

-- +goose StatementBegin
CREATE TRIGGER example_added AFTER INSERT ON examples BEGIN
    INSERT INTO example_words (rowid, words) VALUES (new.id, new.words);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER example_removed AFTER DELETE ON examples BEGIN
    INSERT INTO example_words (example_words, rowid, words) VALUES ('delete', old.id, old.words);
END;
-- +goose StatementEnd
