-- An import that was undone keeps its row, with the kind 'undone'.
-- terms is JSON in the layout of store.importTerms, or NULL for an import from before this migration.
ALTER TABLE imports ADD COLUMN terms TEXT;

-- What an import gave, duplicates included, so that it can be repeated once an earlier one is undone.
-- The first import of a kind and name needs none.
CREATE TABLE journals (
    id        INTEGER PRIMARY KEY,
    import_id INTEGER NOT NULL REFERENCES imports,
    content   BLOB NOT NULL -- gob, deflated
) STRICT;
CREATE INDEX journals_by_import ON journals (import_id);

-- The import that fixed label_scale. The corpus with id 0 holds the texts of undone imports, which old scores still name.
ALTER TABLE corpora ADD COLUMN scale_import INTEGER;
UPDATE corpora SET scale_import = (SELECT min(import_id) FROM mentions WHERE corpus_id = corpora.id AND labels <> '[]');

-- Each import that stands, under its own id, and each undoing, under an id from the same sequence.
CREATE TABLE changes (
    id        INTEGER PRIMARY KEY,
    kind      TEXT NOT NULL,
    name      TEXT NOT NULL,
    first_day INTEGER NOT NULL, -- the earliest that it bears on
    undone    INTEGER NOT NULL  -- the import that it undid, or 0
) STRICT;
INSERT INTO changes SELECT id, kind, name, -2147483648, 0 FROM imports;

CREATE TRIGGER changes_follow_renames AFTER UPDATE OF name ON factors BEGIN
    UPDATE changes SET name = new.name WHERE kind = 'factor' AND name = old.name;
END;
