package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"runtime"
	"slices"
	"strings"

	"tidings/core/notice"

	"golang.org/x/sync/errgroup"
)

// Facts holds one fact about each of some documents. A document never changes, so a fact is
// worked out once and kept under a name that stands for all that it depends on.
type Facts struct {
	first   int64
	starts  []int // by id less first: where its record's length stands, or 0
	records string
}

// Of returns the fact about one of the documents that were asked for.
func (f Facts) Of(id int64) string {
	c := cursor{rest: f.records[f.starts[id-f.first]:]}
	return c.text()
}

func appendRecord(records []byte, id int64, fact []byte) []byte {
	return append(binary.AppendVarint(binary.AppendVarint(records, id), int64(len(fact))), fact...)
}

var errDamagedFacts = errors.New("the workspace is damaged: its notes on documents are cut short")

// index finds the records from a position on.
func (f *Facts) index(from int) error {
	c := cursor{rest: f.records[from:]}
	for c.rest != "" {
		if place := c.number() - f.first; place >= 0 && place < int64(len(f.starts)) {
			f.starts[place] = len(f.records) - len(c.rest)
		}
		c.text()
	}
	return c.err
}

const readingTexts = "reading texts"

// documentsPerRead is how many documents one query reads.
const documentsPerRead = 4096

// facts returns a fact about each document. It calls work, on all cores, for the records that are not stored.
func (c *Corpus) facts(ctx context.Context, name string, work func(ctx context.Context, ids []int64) ([]byte, error)) (Facts, error) {
	ids := c.ids
	if len(ids) == 0 {
		return Facts{}, nil
	}
	var records strings.Builder
	err := each(ctx, c.workspace.db, func(rows *sql.Rows) error {
		var size int
		var part sql.RawBytes
		err := rows.Scan(&size, &part)
		records.Grow(max(size+size/16-records.Len(), 0))
		records.Write(part)
		return err
	}, "SELECT (SELECT sum(length(records)) FROM facts WHERE corpus_id = ?1 AND name = ?2), records FROM facts WHERE corpus_id = ?1 AND name = ?2", c.id, name)
	f := Facts{ids[0], make([]int, ids[len(ids)-1]-ids[0]+1), records.String()}
	if err := errors.Join(err, f.index(0)); err != nil {
		return f, err
	}
	var missing []int64
	for _, id := range ids {
		if f.starts[id-f.first] == 0 {
			missing = append(missing, id)
		}
	}
	if len(missing) == 0 {
		return f, nil
	}
	parts, done := make([][]byte, (len(missing)-1)/documentsPerRead+1), notice.Count(ctx, readingTexts, len(missing))
	err = inChunks(ctx, missing, func(ctx context.Context, first int, ids []int64) (err error) {
		defer done(len(ids))
		parts[first/documentsPerRead], err = work(ctx, ids)
		return err
	})
	if err != nil {
		return f, err
	}
	c.unsaved[name] = parts
	stored := records.Len()
	records.Write(slices.Concat(parts...))
	f.records = records.String()
	return f, f.index(stored)
}

// KeepFacts stores the facts that had to be worked out. If it cannot, they are only worked out again.
func (c *Corpus) KeepFacts(ctx context.Context) {
	if len(c.unsaved) == 0 {
		return
	}
	_ = c.workspace.write(ctx, func(tx *sql.Tx) error {
		for name, parts := range c.unsaved {
			for _, part := range parts {
				if err := insertFacts(ctx, tx, c.id, name, part); err != nil {
					return err
				}
			}
		}
		return nil
	})
	clear(c.unsaved)
}

func insertFacts(ctx context.Context, tx *sql.Tx, corpusID int64, name string, records []byte) error {
	_, err := tx.ExecContext(ctx, "INSERT INTO facts VALUES (NULL, ?, ?, ?)", corpusID, name, records)
	return err
}

// inChunks calls read on all cores, for documentsPerRead ids at a time. first is the position of a chunk's first id.
func inChunks(ctx context.Context, ids []int64, read func(ctx context.Context, first int, ids []int64) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for first := 0; first < len(ids); first += documentsPerRead {
		group.Go(func() error { return read(ctx, first, ids[first:min(first+documentsPerRead, len(ids))]) })
	}
	return group.Wait()
}

// cursor reads varints, and strings that follow their lengths. After a fault it reads zeros.
type cursor struct {
	rest string
	err  error
}

func (c *cursor) number() int64 {
	n, size := binary.Varint([]byte(c.rest[:min(len(c.rest), binary.MaxVarintLen64)]))
	if size <= 0 {
		*c = cursor{err: errDamagedFacts}
		return 0
	}
	c.rest = c.rest[size:]
	return n
}

func (c *cursor) text() (text string) {
	size := c.number()
	if uint64(size) > uint64(len(c.rest)) {
		*c = cursor{err: errDamagedFacts}
		return ""
	}
	text, c.rest = c.rest[:size], c.rest[size:]
	return text
}

func appendText(fact []byte, text string) []byte {
	return append(binary.AppendVarint(fact, int64(len(text))), text...)
}
