package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"

	"tidings/core/corpus"
	"tidings/core/notice"
)

// Corpus is a corpus whose titles and bodies stay in the workspace until they are asked for.
type Corpus struct {
	// Mentions are in order of time and then content. Their documents have neither title nor body.
	Mentions  []corpus.Mention
	workspace *Workspace
	id        int64
	ids       []int64             // rising
	documents []corpus.Document   // of the ids
	unsaved   map[string][][]byte // records of facts, by name
}

var errNoDocument = errors.New("the workspace is damaged: a document is missing")

// Corpus loads a corpus without its titles and bodies.
func (w *Workspace) Corpus(ctx context.Context, name string) (*Corpus, error) {
	var entries []entry
	var s securities
	c := &Corpus{workspace: w, unsaved: map[string][][]byte{}}
	err := w.read(ctx, func(q querier) error {
		stored, err := findCorpus(ctx, q, name)
		if c.id = stored.id; err != nil {
			return err
		}
		if s, err = readSecurities(ctx, q); err != nil {
			return err
		}
		entries, err = latestEntries(ctx, q, stored)
		return err
	})
	if err != nil {
		return nil, err
	}
	places := make([]int32, len(entries))
	for i, e := range entries {
		if i == 0 || e.document != entries[i-1].document {
			c.ids = append(c.ids, int64(e.document))
		}
		places[i] = int32(len(c.ids) - 1)
	}
	if c.documents, err = c.stamps(ctx); err != nil {
		return nil, err
	}
	c.Mentions = inOrder(len(entries), func(i int) corpus.Mention {
		return corpus.Mention{Document: &c.documents[places[i]], Ticker: s.tickers[entries[i].security], Label: entries[i].label}
	})
	return c, nil
}

// inOrder sorts mentions as corpus.Mention.Compare does, which it calls only for ties.
func inOrder(count int, mention func(i int) corpus.Mention) []corpus.Mention {
	type key struct {
		recency
		i int
	}
	keys := make([]key, count)
	for i := range keys {
		d := mention(i).Document
		keys[i] = key{recencyOf(d.AvailableAt(), d.Content[:]), i}
	}
	slices.SortFunc(keys, func(a, b key) int {
		if a.recency != b.recency {
			return cmp.Compare(a.recency, b.recency)
		}
		return cmp.Or(mention(a.i).Compare(mention(b.i)), a.i-b.i)
	})
	mentions := make([]corpus.Mention, count)
	for i, key := range keys {
		mentions[i] = mention(key.i)
	}
	return mentions
}

// Mentions loads a corpus with its titles and bodies, in order of time and then content.
func (w *Workspace) Mentions(ctx context.Context, name string) ([]corpus.Mention, error) {
	c, err := w.Corpus(ctx, name)
	if err != nil {
		return nil, err
	}
	fill := func(i int, title, body string) { c.documents[i].Title, c.documents[i].Body = title, body }
	return c.Mentions, w.eachText(ctx, c.ids, fill, notice.Count(ctx, readingTexts, len(c.ids)))
}

// AddWords gives some of a Corpus's mentions documents that have their titles and bodies.
func (w *Workspace) AddWords(ctx context.Context, mentions []corpus.Mention) error {
	ids := make([]int64, len(mentions))
	for i, m := range mentions {
		ids[i] = m.ID
	}
	return w.EachText(ctx, ids, func(i int, title, body string) {
		d := *mentions[i].Document
		d.Title, d.Body, mentions[i].Document = title, body, &d
	})
}

// EachText visits the title and body of each document, with the position of its id. It does so on all cores, in no order.
func (w *Workspace) EachText(ctx context.Context, ids []int64, visit func(i int, title, body string)) error {
	return w.eachText(ctx, ids, visit, func(int) {})
}

func (w *Workspace) eachText(ctx context.Context, ids []int64, visit func(i int, title, body string), done func(int)) error {
	return inChunks(ctx, ids, func(ctx context.Context, first int, ids []int64) error {
		defer done(len(ids))
		return eachTextAmong(ctx, w.db, ids, func(i int, title, body string) { visit(first+i, title, body) })
	})
}

func eachTextAmong(ctx context.Context, q querier, ids []int64, visit func(i int, title, body string)) error {
	var title, body string
	return eachAmong(ctx, q, "title, body", ids, func(i int, rows *sql.Rows) error {
		err := rows.Scan(&title, &body)
		visit(i, title, body)
		return err
	})
}

// eachAmong reads some columns of the document of each id, in their order.
func eachAmong(ctx context.Context, q querier, columns string, ids []int64, visit func(i int, rows *sql.Rows) error) error {
	count := 0
	// A CROSS JOIN keeps its left side as the outer loop.
	err := each(ctx, q, func(rows *sql.Rows) error {
		count++
		return visit(count-1, rows)
	}, "SELECT "+columns+" FROM (SELECT value FROM json_each(?)) CROSS JOIN documents ON id = value", asJSON{ids})
	if err == nil && count < len(ids) {
		return errNoDocument
	}
	return err
}

// Facts returns a fact about each document, and reads only those for which none of that name is stored. derive appends
// a document's fact to a buffer. It runs on all cores.
func (c *Corpus) Facts(ctx context.Context, name string, derive func(fact []byte, d *corpus.Document) []byte) (Facts, error) {
	return c.facts(ctx, name, func(ctx context.Context, ids []int64) (records []byte, err error) {
		var fact []byte
		var d corpus.Document
		place, _ := slices.BinarySearch(c.ids, ids[0])
		err = eachTextAmong(ctx, c.workspace.db, ids, func(i int, title, body string) {
			for c.ids[place] != ids[i] {
				place++
			}
			d = c.documents[place]
			d.Title, d.Body = title, body
			fact = derive(fact[:0], &d)
			records = appendRecord(records, d.ID, fact)
		})
		return records, err
	})
}
