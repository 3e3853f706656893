package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"strconv"
	"time"

	"tidings/core/corpus"
)

// stampFact names the fact that holds every column of a document but its title and body. An import stores it.
const stampFact = "stamp"

func appendStamp(fact []byte, content corpus.Digest, d *corpus.Text) []byte {
	fact = appendText(fact, string(content[:]))
	dateOnly := int64(0)
	if d.DateOnly {
		dateOnly = 1
	}
	for _, n := range []int64{sinceZero(d.Published), sinceZero(d.Received), dateOnly, int64(d.Report.FiscalYear)} {
		fact = binary.AppendVarint(fact, n)
	}
	for _, text := range []string{d.Source, d.Report.Broker, corpus.Spell(d.Report.Forecast), corpus.Spell(d.Report.Revision)} {
		fact = appendText(fact, text)
	}
	return fact
}

func readStamp(fact string, d *corpus.Document) error {
	c := cursor{rest: fact}
	copy(d.Content[:], c.text())
	d.Published, d.Received, d.DateOnly, d.Report.FiscalYear = afterZero(c.number()), afterZero(c.number()), c.number() == 1, int(c.number())
	d.Source, d.Report.Broker, d.Report.Forecast, d.Report.Revision = c.text(), c.text(), unspell(c.text()), unspell(c.text())
	return c.err
}

func sinceZero(t time.Time) int64 { return t.Unix() - time.Time{}.Unix() }

func afterZero(seconds int64) time.Time { return time.Unix(seconds+time.Time{}.Unix(), 0).UTC() }

func unspell(text string) *float64 {
	if text == "" {
		return nil
	}
	v, _ := strconv.ParseFloat(text, 64) // corpus.Spell wrote it
	return &v
}

// stamps returns the documents without their titles and bodies.
func (c *Corpus) stamps(ctx context.Context) ([]corpus.Document, error) {
	facts, err := c.facts(ctx, stampFact, func(ctx context.Context, ids []int64) (records []byte, err error) {
		var fact []byte
		err = eachAmong(ctx, c.workspace.db, stampColumns, ids, func(_ int, rows *sql.Rows) error {
			var d corpus.Document
			err := scanDocument(rows, &d)
			fact = appendStamp(fact[:0], d.Content, &d.Text)
			records = appendRecord(records, d.ID, fact)
			return err
		})
		return records, err
	})
	if err != nil {
		return nil, err
	}
	documents := make([]corpus.Document, len(c.ids))
	return documents, inChunks(ctx, c.ids, func(_ context.Context, first int, ids []int64) (err error) {
		for i := 0; i < len(ids) && err == nil; i++ {
			documents[first+i].ID = ids[i]
			err = readStamp(facts.Of(ids[i]), &documents[first+i])
		}
		return err
	})
}
