package store

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"tidings/core/corpus"
	"tidings/core/search"
)

// hit is a mention that a query found, before its document is read.
type hit struct {
	mentionKey
	corpus   int32 // a place in found.corpora
	previous int32 // the place, from 1, of the same document's hit before this one
	label    *corpus.Label
}

// found is every hit of a query, in no order.
type found struct {
	catalogue
	hits       []hit
	corpora    []storedCorpus
	securities securities
}

func findMentions(ctx context.Context, q querier, query TextQuery) (f found, err error) {
	if query.Corpus == "" {
		f.corpora, err = list(ctx, q, (*storedCorpus).columns, "SELECT id, name, label_scale FROM corpora WHERE id > 0 ORDER BY name")
	} else {
		f.corpora = make([]storedCorpus, 1)
		f.corpora[0], err = findCorpus(ctx, q, query.Corpus)
	}
	if err != nil {
		return f, err
	}
	if f.securities, err = readSecurities(ctx, q); err != nil {
		return f, err
	}
	stock := f.securities.stock(query.Ticker)
	if stock == 0 && query.Ticker != "" {
		return f, nil
	}
	if f.catalogue, err = readCatalogue(ctx, q, search.Parse(query.Words)); err != nil {
		return f, err
	}
	if stock == 0 {
		f.hits = make([]hit, 0, len(f.recencies))
	}
	oldest, newest := query.bounds()
	latest, damaged := make([]int32, len(f.recencies)), false
	for i, c := range f.corpora {
		err := eachEntry(ctx, q, c.id, c.scale, func(key mentionKey, label *corpus.Label) {
			switch id := key.document; {
			case stock != 0 && key.security != stock:
			case uint(id) >= uint(len(latest)):
				damaged = true
			case f.recencies[id] >= oldest && f.recencies[id] <= newest && (f.hasWords == nil || f.hasWords[id]):
				latest[id] = f.add(hit{key, int32(i), latest[id], label})
			}
		})
		if err != nil {
			return f, err
		}
	}
	if damaged {
		return f, search.ErrDamaged
	}
	return f, nil
}

// bounds returns the range of recency that the query's times allow.
func (query TextQuery) bounds() (oldest, newest recency) {
	if query.From.IsZero() && query.To.IsZero() {
		return 0, math.MaxUint64
	}
	const second = 1 << digestBits
	oldest, newest = max(recencyAt(query.From.Add(time.Second-1)), second), math.MaxUint64
	if !query.To.IsZero() {
		newest = recencyAt(query.To) + second - 1
	}
	return oldest, newest
}

// add records a hit, or only its label if it is known, and returns the place of its document's last hit.
func (f *found) add(h hit) int32 {
	for place := h.previous; place > 0; place = f.hits[place-1].previous {
		if known := &f.hits[place-1]; known.security == h.security {
			if h.label != nil {
				known.label = h.label
			}
			return h.previous
		}
	}
	f.hits = append(f.hits, h)
	return int32(len(f.hits))
}

// between returns the hits from the first newest to the last, counted from 0, with all
// that tie with them, and how many are newer than those.
func (f *found) between(first, last int) (hits []hit, newer int) {
	recencies := make([]recency, len(f.hits))
	for i, h := range f.hits {
		recencies[i] = f.recencies[h.document]
	}
	oldest := nthLargest(recencies, last)
	newest := nthLargest(recencies[:last+1], first)
	for _, h := range f.hits {
		if r := f.recencies[h.document]; r > newest {
			newer++
		} else if r >= oldest {
			hits = append(hits, h)
		}
	}
	return hits, newer
}

// nthLargest is Hoare's selection. It moves the n larger values to the front, and the answer after them.
func nthLargest(values []recency, n int) recency {
	for low, high := 0, len(values)-1; low < high; {
		pivot, i, j := values[low+rand.IntN(high-low+1)], low, high
		for i <= j {
			for values[i] > pivot {
				i++
			}
			for values[j] < pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if j < n {
			low = i
		}
		if n < i {
			high = j
		}
	}
	return values[n]
}
