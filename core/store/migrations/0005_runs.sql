-- The jobs of the window's queue that have not succeeded. A program holds the lock file jobs/ID while it has one in hand.
CREATE TABLE jobs (
    id  INTEGER PRIMARY KEY AUTOINCREMENT,
    job TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE tags (
    factor TEXT NOT NULL REFERENCES factors (name) ON UPDATE CASCADE ON DELETE CASCADE,
    tag    TEXT NOT NULL,
    PRIMARY KEY (factor, tag)
) STRICT, WITHOUT ROWID;
