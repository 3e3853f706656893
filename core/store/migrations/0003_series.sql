-- Imported series, each named IMPORT.COLUMN. The latest import wins and earlier versions stay.
CREATE TABLE series (
    name      TEXT NOT NULL,
    date      INTEGER NOT NULL,
    import_id INTEGER NOT NULL REFERENCES imports,
    value     REAL, -- NULL for a blank cell, so that the gap stays known
    PRIMARY KEY (name, date, import_id)
) STRICT, WITHOUT ROWID;
