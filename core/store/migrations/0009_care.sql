-- The files of a fit as it was made, so that damage is noticed. Fits from before this table have none.
CREATE TABLE fit_files (
    fit   TEXT NOT NULL REFERENCES fits ON DELETE CASCADE,
    path  TEXT NOT NULL, -- within its folder, with slashes
    size  INTEGER NOT NULL,
    crc32 INTEGER NOT NULL,
    PRIMARY KEY (fit, path)
) STRICT, WITHOUT ROWID;

-- The fits and scores that a run or classifier has used without finishing. Cleaning keeps them, so that it can resume.
CREATE TABLE claims (
    task   TEXT NOT NULL,
    scorer TEXT NOT NULL,
    PRIMARY KEY (task, scorer)
) STRICT, WITHOUT ROWID;
