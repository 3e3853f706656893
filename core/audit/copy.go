package audit

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/store"
)

// Sources names what a factor is made of, besides the market.
type Sources struct {
	Corpora  []string
	Imported []string // factors
}

// Copy fills an empty workspace with another's market and sources, scrambled. It copies no fit, score or cache, which could hide a leak.
func (s Scrambler) Copy(ctx context.Context, from, to *store.Workspace, sources Sources) error {
	c := copier{s, from, to, ""}
	if err := c.market(ctx); err != nil {
		return err
	}
	for _, name := range sources.Corpora {
		if err := c.corpus(ctx, name); err != nil {
			return err
		}
	}
	for _, name := range sources.Imported {
		_, values, err := from.Factor(ctx, name)
		if err != nil {
			return err
		}
		if err := fill(ctx, c, "factor", name, s.Values(values), (*store.Import).Factor); err != nil {
			return err
		}
	}
	locks, err := from.Locks(ctx)
	if lock := locks.Closed(); lock != nil { // so that its folds' metrics are withheld there too
		_, err = to.Lock(ctx, lock.From)
	}
	return err
}

type copier struct {
	Scrambler
	from, to *store.Workspace
	in       market.Market
}

func fill[T any](ctx context.Context, c copier, kind, name string, rows iter.Seq[T], open func(*store.Import) (store.Writer[T], error)) error {
	_, err := store.Fill(ctx, c.to, store.ImportOptions{Kind: kind, Name: name, Market: c.in}, "scrambled "+kind, rows, open)
	return err
}

func (c *copier) market(ctx context.Context) error {
	prices, err := c.from.ImportedPrices(ctx)
	if err != nil {
		return err
	}
	c.in = prices.Market
	calendar, calendarErr := c.from.CalendarDays(ctx)
	profiles, profilesErr := c.from.Profiles(ctx)
	indices, indicesErr := c.from.Indices(ctx)
	err = cmp.Or(calendarErr, profilesErr, indicesErr,
		fill(ctx, *c, "prices", "", c.Bars(prices), (*store.Import).SettledPrices),
		fill(ctx, *c, "calendar", "", slices.Values(calendar), (*store.Import).Calendar),
		fill(ctx, *c, "securities", "", slices.Values(profiles), (*store.Import).Securities))
	if err != nil || len(indices) == 0 {
		return err
	}
	levels, err := c.from.IndexLevels(ctx)
	if err != nil {
		return err
	}
	return fill(ctx, *c, "index", "", c.Bars(levels), (*store.Import).Index)
}

func (c copier) corpus(ctx context.Context, name string) error {
	mentions, err := c.from.Mentions(ctx, name)
	if err != nil {
		return err
	}
	if err := c.to.StartCorpusLike(ctx, c.from, name); err != nil {
		return err
	}
	groups := c.Texts(mentions)
	for _, known := range slices.SortedFunc(maps.Keys(groups), func(a, b corpus.Known) int { return cmp.Compare(a.String(), b.String()) }) {
		if err := fill(ctx, c, "texts", name, slices.Values(groups[known]), store.TextsKnown(known)); err != nil {
			return err
		}
	}
	return nil
}
