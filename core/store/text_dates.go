package store

import (
	"context"
	"time"
)

// MentionStamp is a mention without its text. Available is zero if it is undated.
type MentionStamp struct {
	Corpus, Ticker string
	Available      time.Time
	// First is set for one mention of each document.
	First bool
}

// EachMention visits the mentions of every corpus, a corpus at a time, without reading their texts.
func (w *Workspace) EachMention(ctx context.Context, visit func(MentionStamp)) error {
	return w.read(ctx, func(q querier) error {
		f, err := findMentions(ctx, q, TextQuery{})
		if err != nil {
			return err
		}
		for _, h := range f.hits {
			visit(MentionStamp{f.corpora[h.corpus].name, f.securities.tickers[h.security], timeOf(f.recencies[h.document]), h.previous == 0})
		}
		return nil
	})
}
