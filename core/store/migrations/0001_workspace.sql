-- Dates are days since 1970-01-01; instants are Unix seconds.

CREATE TABLE settings (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE imports (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    kind        TEXT NOT NULL,
    name        TEXT NOT NULL,
    imported_at INTEGER NOT NULL,
    report      TEXT NOT NULL -- JSON: files, counts and every rejected row
) STRICT;

-- An index and a stock may share a ticker's digits, never an id.
CREATE TABLE securities (
    id        INTEGER PRIMARY KEY,
    is_index  INTEGER NOT NULL,
    ticker    TEXT NOT NULL,
    import_id INTEGER NOT NULL REFERENCES imports,
    UNIQUE (is_index, ticker)
) STRICT;

-- In every table with an import_id in its key, the latest import wins and earlier versions stay.
CREATE TABLE profiles (
    security_id INTEGER NOT NULL REFERENCES securities,
    as_of       INTEGER NOT NULL,
    import_id   INTEGER NOT NULL REFERENCES imports,
    name        TEXT NOT NULL,
    industry    TEXT NOT NULL,
    listed      INTEGER NOT NULL,
    delisted    INTEGER NOT NULL,
    PRIMARY KEY (security_id, as_of, import_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE members (
    universe    TEXT NOT NULL,
    security_id INTEGER NOT NULL REFERENCES securities,
    from_date   INTEGER NOT NULL,
    import_id   INTEGER NOT NULL REFERENCES imports,
    until_date  INTEGER NOT NULL,
    PRIMARY KEY (universe, security_id, from_date, import_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE calendar (
    date      INTEGER NOT NULL,
    import_id INTEGER NOT NULL REFERENCES imports,
    is_open   INTEGER NOT NULL,
    PRIMARY KEY (date, import_id)
) STRICT, WITHOUT ROWID;

-- A block is one month of a panel, from one import or run; its chunks are its fields.
-- The blobs are little-endian: int32 dates and security ids, and float64 cells, date after date.
CREATE TABLE blocks (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset    TEXT NOT NULL, -- prices, index or factor:NAME
    month      INTEGER NOT NULL,
    import_id  INTEGER REFERENCES imports,
    run_id     INTEGER REFERENCES runs,
    dates      BLOB NOT NULL,
    securities BLOB NOT NULL
) STRICT;
CREATE INDEX blocks_by_month ON blocks (dataset, month);

CREATE TABLE chunks (
    block_id INTEGER NOT NULL REFERENCES blocks ON DELETE CASCADE,
    field    TEXT NOT NULL,
    cells    BLOB NOT NULL,
    PRIMARY KEY (block_id, field)
) STRICT;

CREATE TABLE corpora (
    id          INTEGER PRIMARY KEY,
    name        TEXT NOT NULL UNIQUE,
    label_scale TEXT -- JSON; fixed by the first labelled import
) STRICT;

CREATE TABLE documents (
    id           INTEGER PRIMARY KEY,
    corpus_id    INTEGER NOT NULL REFERENCES corpora,
    import_id    INTEGER NOT NULL REFERENCES imports,
    identity     BLOB NOT NULL, -- digest of every column below
    content      BLOB NOT NULL, -- digest of title and body
    published_at INTEGER,
    date_only    INTEGER NOT NULL,
    received_at  INTEGER,
    source       TEXT NOT NULL,
    broker       TEXT NOT NULL,
    fiscal_year  INTEGER NOT NULL,
    forecast     REAL,
    revision     REAL,
    title        TEXT NOT NULL,
    body         TEXT NOT NULL
) STRICT;
CREATE INDEX documents_by_corpus ON documents (corpus_id);

-- What one import said of which stocks its documents are about, and their labels. An entry is three
-- int32: a document, a security (0 for none) and a position in labels, from 1 (0 for no label).
-- A later label supersedes an earlier one, and both stay.
CREATE TABLE mentions (
    id               INTEGER PRIMARY KEY,
    corpus_id        INTEGER NOT NULL REFERENCES corpora,
    import_id        INTEGER NOT NULL REFERENCES imports,
    labels           TEXT NOT NULL, -- JSON list
    known_after_days INTEGER,       -- NULL if the user did not say
    entries          BLOB NOT NULL
) STRICT;

-- Every finished run keeps its record, also after a later run has taken its name.
CREATE TABLE runs (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    name   TEXT NOT NULL,
    record TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE factors (
    name   TEXT PRIMARY KEY,
    run_id INTEGER REFERENCES runs -- NULL for an imported factor
) STRICT;

-- The out-of-sample scores behind a run's factor, in the layout of store.runScore.
CREATE TABLE run_scores (
    run_id INTEGER NOT NULL REFERENCES runs,
    part   INTEGER NOT NULL,
    scores BLOB NOT NULL,
    PRIMARY KEY (run_id, part)
) STRICT;

-- A fit's files are in artifacts/KEY.
CREATE TABLE fits (
    key    TEXT PRIMARY KEY,
    record TEXT NOT NULL -- JSON
) STRICT;

-- Scores by scorer (a fit, or a plugin that does not train) and sample, a batch a row; never rewritten.
CREATE TABLE scores (
    id      INTEGER PRIMARY KEY,
    scorer  TEXT NOT NULL,
    samples BLOB NOT NULL, -- 16-byte digests
    scores  BLOB NOT NULL  -- float64; NaN is an abstention
) STRICT;
CREATE INDEX scores_by_scorer ON scores (scorer);
