package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"

	"tidings/core/corpus"
)

type mentionKey struct {
	document, security int32
}

const entryWidth = 3

// entry is a mention with its label, or nil.
type entry struct {
	mentionKey
	label *corpus.Label
}

// latestEntries returns each mention of a corpus once, with its latest label, in order of document.
func latestEntries(ctx context.Context, q querier, c storedCorpus) (entries []entry, err error) {
	var size int
	if err := q.QueryRowContext(ctx, "SELECT coalesce(sum(length(entries)), 0) FROM mentions WHERE corpus_id = ?", c.id).Scan(&size); err != nil {
		return nil, err
	}
	entries = make([]entry, 0, size/(4*entryWidth))
	err = eachEntry(ctx, q, c.id, c.scale, func(key mentionKey, label *corpus.Label) { entries = append(entries, entry{key, label}) })
	order := func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.document, b.document), cmp.Compare(a.security, b.security))
	}
	if !slices.IsSortedFunc(entries, order) {
		slices.SortStableFunc(entries, order)
	}
	latest := entries[:0]
	for _, e := range entries {
		if last := len(latest) - 1; last < 0 || latest[last].mentionKey != e.mentionKey {
			latest = append(latest, e)
		} else if e.label != nil {
			latest[last] = e
		}
	}
	return latest, err
}

// eachEntry visits what the imports said of a corpus's mentions, oldest first. A mention comes again with each new label.
func eachEntry(ctx context.Context, q querier, corpusID int64, scale corpus.Scale, visit func(mentionKey, *corpus.Label)) error {
	return each(ctx, q, func(rows *sql.Rows) error {
		var texts []string
		var days sql.Null[int]
		var entries packed[int32]
		if err := rows.Scan(asJSON{&texts}, &days, &entries); err != nil {
			return err
		}
		known := corpus.Known{Days: corpus.DefaultDelay}
		if days.Valid {
			known = corpus.Known{Stated: true, Days: days.V}
		}
		labels := []*corpus.Label{nil}
		for _, text := range texts {
			polarity, err := scale.Polarity(text)
			if err != nil {
				return err
			}
			labels = append(labels, &corpus.Label{Text: text, Polarity: polarity, Known: known})
		}
		for entry := range slices.Chunk(entries, entryWidth) {
			if len(entry) < entryWidth || uint(entry[2]) >= uint(len(labels)) {
				return errors.New("the workspace is damaged: a list of mentions does not fit its labels")
			}
			visit(mentionKey{entry[0], entry[1]}, labels[entry[2]])
		}
		return nil
	}, "SELECT labels, known_after_days, entries FROM mentions WHERE corpus_id = ? ORDER BY id", corpusID)
}
