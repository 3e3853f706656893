package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"math"
	"sync"
	"time"
	"unicode/utf8"

	"tidings/core/corpus"
	"tidings/core/notice"
	"tidings/core/search"
)

// recency orders documents as corpus.Mention.Compare does, but for rare ties: it holds
// the seconds from the zero time to availability, and then the first bits of the content's digest.
type recency = uint64

const digestBits = 25

func recencyAt(at time.Time) recency {
	return min(recency(max(at.Unix()-time.Time{}.Unix(), 0)), math.MaxUint64>>digestBits) << digestBits
}

func recencyOf(available time.Time, content []byte) recency {
	return recencyAt(available) | binary.BigEndian.Uint64(content)>>(64-digestBits)
}

func timeOf(r recency) time.Time { return time.Unix(int64(r>>digestBits)+time.Time{}.Unix(), 0) }

// eachText visits the documents from an id on, in order, until visit returns false.
// Ids have no gaps. A text is the title and the body, or empty unless withText.
func eachText(ctx context.Context, q querier, firstID int64, withText bool, visit func(r recency, text string) bool) error {
	errEnough := errors.New("enough")
	var content sql.RawBytes
	var published, received sql.NullInt64
	var text string
	err := each(ctx, q, func(rows *sql.Rows) error {
		if err := rows.Scan(&content, &published, &received, &text); err != nil {
			return err
		}
		available := corpus.Text{Published: instant(published), Received: instant(received)}.AvailableAt()
		if !visit(recencyOf(available, content), text) {
			return errEnough
		}
		return nil
	}, "SELECT content, published_at, received_at, iif(?, title || ' ' || body, '') FROM documents WHERE id >= ? ORDER BY id", withText, firstID)
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

// Unindexed counts the documents that a query must read in full until IndexTexts has run.
func (w *Workspace) Unindexed(ctx context.Context) (count int, err error) {
	err = w.db.QueryRowContext(ctx, `SELECT (SELECT coalesce(max(id), 0) FROM documents) - (SELECT coalesce(max(last_id), 0) FROM text_segments)`).Scan(&count)
	return count, err
}

// IndexTexts brings the index of texts up to date. It holds up other writers only while it
// stores a finished segment, and keeps those if it is cancelled.
func (w *Workspace) IndexTexts(ctx context.Context) error {
	behind, err := w.Unindexed(ctx)
	done := notice.Count(ctx, "indexing the texts", behind)
	for err == nil && behind > 0 {
		before := behind
		if err = w.indexSegment(ctx); err == nil {
			behind, err = w.Unindexed(ctx)
		}
		done(before - behind)
	}
	return err
}

// A segment is full at either size.
const segmentDocuments, segmentCharacters = 1 << 16, 1 << 22

func (w *Workspace) indexSegment(ctx context.Context) error {
	var first int64
	if err := w.db.QueryRowContext(ctx, "SELECT coalesce(max(last_id), 0) + 1 FROM text_segments WHERE is_full").Scan(&first); err != nil {
		return err
	}
	var builder search.Builder
	var recencies packed[recency]
	full, characters := false, 0
	texts := make(chan string, 1024)
	var building sync.WaitGroup
	building.Go(func() { // while later texts are read
		for text := range texts {
			builder.Add(text)
		}
	})
	err := eachText(ctx, w.db, first, true, func(r recency, text string) bool {
		texts <- text
		recencies, characters = append(recencies, r), characters+utf8.RuneCountInString(text)+1
		full = len(recencies) == segmentDocuments || characters >= segmentCharacters
		return !full
	})
	close(texts)
	building.Wait()
	if err != nil || len(recencies) == 0 {
		return err
	}
	last, pages := first+int64(len(recencies))-1, builder.Pages()
	return w.write(ctx, func(tx *sql.Tx) error {
		var overtaken bool // by another process
		if err := tx.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM text_segments WHERE last_id >= ?)", last).Scan(&overtaken); err != nil || overtaken {
			return err
		}
		_, err := tx.ExecContext(ctx, "DELETE FROM text_segments WHERE first_id = ?1; INSERT INTO text_segments VALUES (?1, ?2, ?3, ?4, ?5)",
			first, last, full, packed[int32](builder.Ends), recencies)
		for _, page := range pages {
			if err == nil {
				_, err = tx.ExecContext(ctx, "INSERT INTO text_pages VALUES (?, ?, ?)", first, page.Last, page.Entries)
			}
		}
		return err
	})
}

// catalogue describes every document, by id. There is none with id 0.
type catalogue struct {
	recencies []recency
	hasWords  []bool // nil if there were no words to look for
}

func readCatalogue(ctx context.Context, q querier, words search.Words) (catalogue, error) {
	var count int
	if err := q.QueryRowContext(ctx, "SELECT coalesce(max(id), 0) FROM documents").Scan(&count); err != nil {
		return catalogue{}, err
	}
	c, withWords := catalogue{recencies: make([]recency, 1, count+1)}, len(words) > 0
	if withWords {
		c.hasWords = make([]bool, 1, count+1)
	}
	err := each(ctx, q, func(rows *sql.Rows) error {
		var first int
		var ends packed[int32]
		var recencies sql.RawBytes
		if err := rows.Scan(&first, &ends, &recencies); err != nil {
			return err
		}
		if first != len(c.recencies) || withWords && 8*len(ends) != len(recencies) {
			return search.ErrDamaged
		}
		for ; len(recencies) >= 8; recencies = recencies[8:] {
			c.recencies = append(c.recencies, binary.LittleEndian.Uint64(recencies))
		}
		found, err := search.Index{Ends: ends, Pages: pagesOf(ctx, q, first)}.Find(words)
		c.hasWords = append(c.hasWords, found...)
		return err
	}, "SELECT first_id, iif(?, ends, x''), recency FROM text_segments ORDER BY first_id", withWords)
	if err != nil {
		return c, err
	}
	defer notice.Meanwhile(ctx, readingTexts)()
	err = eachText(ctx, q, int64(len(c.recencies)), withWords, func(r recency, text string) bool {
		if c.recencies = append(c.recencies, r); withWords {
			c.hasWords = append(c.hasWords, words.AllIn(text))
		}
		return true
	})
	return c, err
}

func pagesOf(ctx context.Context, q querier, segment int) func(first, last search.Pair) ([][]byte, error) {
	return func(first, last search.Pair) ([][]byte, error) {
		return list(ctx, q, itself[[]byte], `SELECT entries FROM text_pages WHERE segment_id = ?1 AND last_pair BETWEEN ?2
			AND coalesce((SELECT min(last_pair) FROM text_pages WHERE segment_id = ?1 AND last_pair >= ?3), ?3)`, segment, first, last)
	}
}
