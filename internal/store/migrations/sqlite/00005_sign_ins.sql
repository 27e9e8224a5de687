-- +goose Up

-- The state is sealed. The revision is new with every write, which is made only if it is still the one that was read.
CREATE TABLE sign_ins (
    profile  TEXT NOT NULL,
    id       TEXT NOT NULL,
    site     TEXT NOT NULL,
    revision TEXT NOT NULL,
    saved_ms INTEGER NOT NULL,
    state    BLOB NOT NULL,
    PRIMARY KEY (profile, id)
) STRICT;
