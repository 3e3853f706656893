package store

import (
	"context"
	"slices"
	"strings"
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

// Texts finds mentions.
func (w *Workspace) Texts(ctx context.Context, query TextQuery) (page TextPage, err error) {
	names := []string{query.Corpus}
	if query.Corpus == "" {
		if names, err = list(ctx, w.db, itself[string], "SELECT name FROM corpora"); err != nil {
			return page, err
		}
	}
	corpora := map[int64]string{}
	for _, name := range names {
		mentions, err := w.Mentions(ctx, name)
		if err != nil {
			return page, err
		}
		for _, m := range mentions {
			at, text := m.AvailableAt(), strings.ToLower(m.Title+"\n"+m.Body)
			if query.Ticker != "" && m.Ticker != query.Ticker || at.Before(query.From) || !query.To.IsZero() && (at.IsZero() || at.After(query.To)) ||
				slices.ContainsFunc(strings.Fields(strings.ToLower(query.Words)), func(word string) bool { return !strings.Contains(text, word) }) {
				continue
			}
			page.Mentions, corpora[m.ID] = append(page.Mentions, m), name
		}
	}
	slices.SortFunc(page.Mentions, func(a, b corpus.Mention) int { return b.Compare(a) })
	page.Total = len(page.Mentions)
	page.Mentions = page.Mentions[min(query.Offset, page.Total):]
	if query.Limit > 0 {
		page.Mentions = page.Mentions[:min(query.Limit, len(page.Mentions))]
	}
	for _, m := range page.Mentions {
		page.Corpora = append(page.Corpora, corpora[m.ID])
	}
	return page, nil
}

// Documents reads documents by id. An unknown id is absent from the result.
func (w *Workspace) Documents(ctx context.Context, ids []int64) (map[int64]*corpus.Document, error) {
	return readDocuments(ctx, w.db, "id IN (SELECT value FROM json_each(?))", asJSON{ids})
}
