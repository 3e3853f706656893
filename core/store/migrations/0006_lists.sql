-- A portfolio follows one factor on fixed terms. It outlives the factor.
CREATE TABLE portfolios (
    name   TEXT PRIMARY KEY,
    factor TEXT REFERENCES factors (name) ON UPDATE CASCADE ON DELETE SET NULL,
    terms  TEXT NOT NULL -- JSON
) STRICT;

-- Every version of every list that was issued.
CREATE TABLE lists (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    portfolio TEXT NOT NULL REFERENCES portfolios,
    record    TEXT NOT NULL, -- JSON: the date, the orders and how they came about
    ranking   BLOB NOT NULL, -- in the layout of store.rankedStock, the best first
    reasons   TEXT NOT NULL  -- JSON: the texts behind the values
) STRICT;
CREATE INDEX lists_by_portfolio ON lists (portfolio);

CREATE TRIGGER lists_are_not_rewritten BEFORE UPDATE ON lists BEGIN SELECT RAISE(ABORT, 'an issued list is never rewritten'); END;
CREATE TRIGGER lists_are_not_deleted BEFORE DELETE ON lists BEGIN SELECT RAISE(ABORT, 'an issued list is never deleted'); END;
