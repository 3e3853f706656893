package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tidings/core/evaluate"
	"tidings/core/factor"
	"tidings/core/market"
	"tidings/core/study"
)

// AllControls stands, among the factors to orthogonalise against, for every control factor that the data allows.
const AllControls = "controls"

// findFactors names the candidates and their trade timings. A stored factor hides a control factor of the same name.
func (s *Service) findFactors(ctx context.Context, b *bench, names []string) error {
	if len(names) == 0 {
		return errors.New("choose at least one factor")
	}
	factors, err := s.workspace.Factors(ctx)
	if err != nil {
		return err
	}
	b.stored = map[string]*study.Record{}
	for _, info := range factors {
		if b.stored[info.Name], err = study.RecordOf(info); err != nil {
			return err
		}
		if run := b.stored[info.Name]; run == nil || !run.IsPart() {
			b.wholes = append(b.wholes, info.Name)
		}
	}
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("the factor %q is named twice", name)
		}
		b.runs = append(b.runs, b.stored[name])
	}
	var against []string
	for _, name := range b.options.Against {
		if b.isStored(name) || name != AllControls {
			against = append(against, name)
		} else {
			against = append(against, factor.Controls()...)
		}
	}
	if b.candidates, err = b.name(names); err != nil {
		return err
	}
	b.Against, err = b.name(slices.Compact(slices.Sorted(slices.Values(against))))
	return err
}

func (b *bench) isStored(name string) bool {
	_, stored := b.stored[name]
	return stored
}

func (b *bench) name(names []string) (candidates []evaluate.Candidate, err error) {
	for _, name := range names {
		c := evaluate.Candidate{Name: name, Trade: market.NextClose}
		switch run := b.stored[name]; {
		case run != nil:
			c.Trade, c.IsDaily = market.Trade(run.Spec.Trade), run.Blend == nil
		case b.isStored(name):
		case slices.Contains(factor.Controls(), name):
			c.IsDaily, c.IsSize = true, name == factor.Size
		case len(b.stored) == 0:
			return nil, fmt.Errorf("there is no factor named %q, nor any other; make one with tidings run, or tidings import factor", name)
		default:
			return nil, fmt.Errorf("there is no factor named %q; this workspace has: %s; and the control factors are: %s",
				name, strings.Join(slices.Sorted(maps.Keys(b.stored)), ", "), strings.Join(factor.Controls(), ", "))
		}
		candidates = append(candidates, c)
	}
	return candidates, nil
}

func (s *Service) loadStored(ctx context.Context, b *bench, c *evaluate.Candidate) (err error) {
	if !b.isStored(c.Name) {
		return nil
	}
	if _, c.Values, err = s.workspace.Factor(ctx, c.Name); err != nil {
		return err
	}
	if lock := b.locks.Closed(); lock != nil {
		open := c.Values.Before(lock.From)
		c.LeftOut.Add("values in the locked period", market.CountPresent(c.Values.Values[len(open.Values):]))
		c.Values = open
	}
	return nil
}

// computeControls fills in the control factors. One that the data cannot give is an
// error if it was asked for by name, and is otherwise left out with a warning.
func (s *Service) computeControls(ctx context.Context, b *bench) error {
	compute := func(list []evaluate.Candidate, isNamed func(string) bool) (kept []evaluate.Candidate, err error) {
		for _, c := range list {
			if !b.isStored(c.Name) {
				if c.Values, err = s.control(ctx, b, c.Name); err != nil && isNamed(c.Name) {
					return nil, fmt.Errorf("cannot compute the control factor %s: %w", c.Name, err)
				} else if err != nil {
					b.warnings = append(b.warnings, fmt.Sprintf("The control factor %s is left out: %s.", c.Name, err))
					continue
				}
				if note := fmt.Sprintf("The control factor %s is %s.", c.Name, factor.Define(c.Name)); !slices.Contains(b.notes, note) {
					b.notes = append(b.notes, note)
				}
			}
			kept = append(kept, c)
		}
		return kept, nil
	}
	var err error
	if b.candidates, err = compute(b.candidates, func(string) bool { return true }); err != nil {
		return err
	}
	b.Against, err = compute(b.Against, func(name string) bool { return slices.Contains(b.options.Against, name) })
	return err
}

func (s *Service) control(ctx context.Context, b *bench, name string) (market.Panel, error) {
	if name != factor.NewsCount {
		return b.market.controls.Get(name, "", func() (market.Panel, error) { return factor.PriceControl(name, b.Prices, b.Universe) })
	}
	corpora, err := s.newsCorpora(ctx, b)
	if err != nil {
		return market.Panel{}, err
	}
	return b.market.controls.Get(name, fmt.Sprintf("%q", corpora), func() (market.Panel, error) { return s.countNews(ctx, corpora, b.Prices) })
}

func (s *Service) countNews(ctx context.Context, corpora []string, prices *market.Prices) (market.Panel, error) {
	var events []factor.Event
	clock := market.Clock{Market: prices.Market, Days: prices.Dates}
	for _, corpus := range corpora {
		texts, err := s.workspace.Corpus(ctx, corpus)
		if err != nil {
			return market.Panel{}, err
		}
		for _, m := range texts.Mentions {
			if stock := market.Find(prices.Tickers, m.Ticker); stock >= 0 && !m.AvailableAt().IsZero() {
				arrival := clock.Arrive(m.AvailableAt())
				events = append(events, factor.Event{Stock: stock, Row: arrival.Row, Day: arrival.Counted})
			}
		}
	}
	counts := factor.CountNews(events, prices)
	if counts.Count() == 0 {
		return counts, errors.New("it needs dated texts about stocks with prices")
	}
	return counts, nil
}

// newsCorpora returns the corpora that the candidates scored, or all of them if none is a run.
func (s *Service) newsCorpora(ctx context.Context, b *bench) (names []string, err error) {
	corpora, err := s.workspace.Corpora(ctx)
	var scored []string
	for _, c := range corpora {
		if names = append(names, c.Name); slices.ContainsFunc(b.runs, func(run *study.Record) bool { return run != nil && run.Spec.Texts == c.Name }) {
			scored = append(scored, c.Name)
		}
	}
	if scored != nil {
		return scored, err
	}
	return names, err
}

// doubts gives the warnings that only a run's record can: those of its folds, and that what it was made from has changed since.
func (s *Service) doubts(ctx context.Context, b *bench, run *study.Record) (warnings []string, err error) {
	if run == nil {
		return nil, nil
	}
	if doubts := run.Doubts(b.Prices.Dates[len(b.Prices.Dates)-1].String()); doubts != "" {
		warnings = append(warnings, doubts)
	}
	if whole := b.stored[cmp.Or(run.SeedOf, run.SettingOf)]; whole != nil && whole.Started.After(run.Started) {
		warnings = append(warnings, fmt.Sprintf("%s is left from an earlier run named %s, and is no part of the present one.", run.Name, whole.Name))
	}
	past := study.Past{Factors: b.stored}
	if run.Blend != nil { // only a blend needs the earlier runs, which are slow to read
		past, err = s.past(ctx)
	} else {
		past.Changes, err = s.workspace.Changes(ctx)
	}
	// Newer days do not concern a test that ends before them.
	if outdated := past.OfRun(run); outdated.IsStale() || outdated != nil && b.Prices.Dates[len(b.Prices.Dates)-1].String() > run.Last && cmp.Or(b.options.To, "9") > run.Last {
		warnings = append(warnings, outdated.Reason)
	}
	return warnings, err
}
