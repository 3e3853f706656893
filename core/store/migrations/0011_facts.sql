-- From this format on, a chunk may hold its cells as decimals: see store.encodeCells.

-- What has been worked out from documents, so that a run reads only the new ones. A row may be deleted, and is then made again.
CREATE TABLE facts (
    id        INTEGER PRIMARY KEY,
    corpus_id INTEGER NOT NULL,
    name      TEXT NOT NULL,
    records   BLOB NOT NULL -- in the layout of store.appendRecord
) STRICT;
CREATE INDEX facts_by_name ON facts (corpus_id, name);

-- The sizes and times that a fit's files had when their checksums last agreed.
CREATE TABLE fit_passes (
    fit   TEXT PRIMARY KEY REFERENCES fits ON DELETE CASCADE,
    stamp TEXT NOT NULL
) STRICT;

-- An undo in earlier formats could leave the mentions of an import that it had emptied.
DELETE FROM mentions WHERE import_id IN (SELECT id FROM imports WHERE kind = 'undone');
