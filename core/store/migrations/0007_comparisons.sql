-- Saved comparisons. Their figures are not kept here, and follow the data.
CREATE TABLE comparisons (
    name    TEXT PRIMARY KEY,
    options TEXT NOT NULL -- JSON, without any factor's name
) STRICT;

-- A factor may be a built-in control factor, or have been deleted since.
CREATE TABLE compared (
    id         INTEGER PRIMARY KEY,
    comparison TEXT NOT NULL REFERENCES comparisons ON DELETE CASCADE,
    factor     TEXT NOT NULL,
    is_against INTEGER NOT NULL -- the others are orthogonalised against it
) STRICT;

CREATE TRIGGER compared_follow_renames AFTER UPDATE OF name ON factors BEGIN
    UPDATE compared SET factor = new.name WHERE factor = old.name;
END;
