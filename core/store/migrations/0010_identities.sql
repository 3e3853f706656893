-- The identities of the documents that one import stored of one day, so that an import finds its duplicates without
-- reading the corpus. An entry is a document's identity and its id, an int32.
CREATE TABLE identities (
    id        INTEGER PRIMARY KEY,
    corpus_id INTEGER NOT NULL REFERENCES corpora,
    import_id INTEGER NOT NULL REFERENCES imports,
    day       INTEGER NOT NULL, -- published_at / 86400, or 0 without one
    entries   BLOB NOT NULL
) STRICT;
CREATE INDEX identities_by_day ON identities (corpus_id, day);
CREATE INDEX identities_by_import ON identities (import_id);

INSERT INTO identities SELECT NULL, corpus_id, import_id, coalesce(published_at, 0) / 86400 AS day,
    unhex(group_concat(printf('%s%02x%02x%02x%02x', hex(identity), id & 255, id >> 8 & 255, id >> 16 & 255, id >> 24), ''))
FROM documents WHERE corpus_id > 0 GROUP BY corpus_id, import_id, day;
