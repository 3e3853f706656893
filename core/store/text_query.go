package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"tidings/core/corpus"
)

// TextQuery chooses mentions. An empty field leaves that choice open.
type TextQuery struct {
	Corpus string
	// Ticker is canonical.
	Ticker string
	// From and To bound the instant when a text became available; both ends are included.
	// With either, undated texts are left out.
	From, To time.Time
	// Words are separated by spaces. Each must occur in the title or the body, in any case.
	Words string
	// A Limit of 0 means no limit.
	Offset, Limit int
}

// TextPage is a part of what a query found.
type TextPage struct {
	// Mentions are newest first: the reverse of corpus.Mention.Compare.
	Mentions []corpus.Mention
	// Corpora names the corpus of each mention.
	Corpora []string
	// Total counts the mentions on all pages.
	Total int
}

// Texts finds mentions. It reads only the documents of the page, and those that are not yet indexed.
func (w *Workspace) Texts(ctx context.Context, query TextQuery) (page TextPage, err error) {
	if query.Offset < 0 || query.Limit < 0 {
		return page, errors.New("the offset and the limit cannot be negative")
	}
	err = w.read(ctx, func(q querier) error {
		found, err := findMentions(ctx, q, query)
		if page.Total = len(found.hits); err != nil || query.Offset >= page.Total {
			return err
		}
		size := min(cmp.Or(query.Limit, page.Total), page.Total-query.Offset)
		hits, newer := found.between(query.Offset, query.Offset+size-1)
		ids := make([]int32, len(hits))
		for i, h := range hits {
			ids[i] = h.document
		}
		documents, err := readDocuments(ctx, q, amongIDs, asJSON{ids})
		if err != nil {
			return err
		}
		mention := func(h hit) corpus.Mention {
			return corpus.Mention{Document: documents[int64(h.document)], Ticker: found.securities.tickers[h.security], Label: h.label}
		}
		slices.SortFunc(hits, func(a, b hit) int {
			if order := cmp.Compare(found.recencies[b.document], found.recencies[a.document]); order != 0 {
				return order
			}
			return cmp.Or(mention(b).Compare(mention(a)), cmp.Compare(b.corpus, a.corpus), cmp.Compare(b.document, a.document))
		})
		for _, h := range hits[query.Offset-newer:][:size] {
			page.Mentions, page.Corpora = append(page.Mentions, mention(h)), append(page.Corpora, found.corpora[h.corpus].name)
		}
		return nil
	})
	return page, err
}

const amongIDs = "id IN (SELECT value FROM json_each(?))"

// Documents reads documents by id. An unknown id is absent from the result.
func (w *Workspace) Documents(ctx context.Context, ids []int64) (map[int64]*corpus.Document, error) {
	return readDocuments(ctx, w.db, amongIDs, asJSON{ids})
}
