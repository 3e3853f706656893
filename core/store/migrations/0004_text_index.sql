-- The index of texts, made from the documents some time after their import. A segment covers
-- the documents from first_id to last_id; those after the last segment are read in full.
CREATE TABLE text_segments (
    first_id INTEGER PRIMARY KEY,
    last_id  INTEGER NOT NULL,
    is_full  INTEGER NOT NULL, -- if not, it is made again with the next documents
    ends     BLOB NOT NULL,    -- int32 for each document: search.Builder.Ends
    recency  BLOB NOT NULL     -- uint64 for each document: store.recency
) STRICT;

-- In the layout of search.Page.
CREATE TABLE text_pages (
    segment_id INTEGER NOT NULL REFERENCES text_segments ON DELETE CASCADE,
    last_pair  INTEGER NOT NULL,
    entries    BLOB NOT NULL,
    PRIMARY KEY (segment_id, last_pair)
) STRICT;
