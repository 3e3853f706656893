-- Every test of a classifier keeps its record, also after a later one has taken its name.
CREATE TABLE classifications (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    name   TEXT NOT NULL,
    record TEXT NOT NULL -- JSON
) STRICT;

-- What the latest classification of each name said of its texts, in the layout of store.Prediction.
CREATE TABLE predictions (
    classification_id INTEGER NOT NULL REFERENCES classifications,
    batch             INTEGER NOT NULL,
    predictions       BLOB NOT NULL,
    PRIMARY KEY (classification_id, batch)
) STRICT;

-- The user's own labels. The latest wins, and earlier ones stay.
CREATE TABLE corrections (
    id          INTEGER PRIMARY KEY,
    document_id INTEGER NOT NULL REFERENCES documents,
    label       TEXT NOT NULL, -- empty withdraws the correction
    polarity    REAL NOT NULL,
    made_at     INTEGER NOT NULL
) STRICT;
