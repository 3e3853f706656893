package service

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"tidings/core/evaluate"
	"tidings/core/market"
	"tidings/core/notice"
	"tidings/core/store"
	"tidings/core/study"
)

// RulesFile is the file in a workspace that replaces the built-in trading rules.
const RulesFile = "rules.toml"

// bench is what a test reads from the workspace. Every test goes through it, so a locked period reaches none.
type bench struct {
	evaluate.Data
	market     *loadedMarket
	options    evaluate.Options
	candidates []evaluate.Candidate
	// runs holds each candidate's record, or nil.
	runs            []*study.Record
	stored          map[string]*study.Record // every factor by name; nil if it was imported
	wholes          []string                 // the factors that are no part of a sweep or of seeds, oldest first
	locks           store.Locks
	synthetic       bool
	warnings, notes []string
}

func (s *Service) bench(ctx context.Context, names []string, options evaluate.Options) (b *bench, err error) {
	b = &bench{Data: evaluate.Data{Progress: notice.CounterOf(ctx)}}
	if b.options, err = options.Completed(); err != nil {
		return nil, err
	}
	if b.locks, err = s.workspace.Locks(ctx); err != nil {
		return nil, err
	}
	if lock := b.locks.Closed(); lock != nil && b.options.From >= lock.From.String() {
		return nil, errLocked(lock.From)
	}
	if err := s.fill(ctx, b, names); err != nil {
		return nil, err
	}
	if b.options.Full {
		if b.Universes, err = s.universes(ctx, b.market); err != nil {
			return nil, err
		}
	}
	if b.Universe, err = s.universe(ctx, b.market, b.options.Universe); err != nil {
		return nil, err
	}
	if b.Rules, err = s.rules(); err != nil {
		return nil, err
	}
	records, err := s.Runs(ctx)
	b.Variants = study.CountVariants(records) + b.seedsPickedFrom()
	for _, run := range b.stored {
		if run == nil {
			b.Variants++
		}
	}
	return b, err
}

// fill loads the prices and, meanwhile, the factors. It leaves the universe of all stocks.
func (s *Service) fill(ctx context.Context, b *bench, names []string) error {
	settings, err := s.workspace.Settings(ctx)
	if err != nil {
		return err
	}
	b.synthetic = settings.Synthetic
	if err := s.findFactors(ctx, b, names); err != nil {
		return err
	}
	collectSooner(40)
	var group errgroup.Group
	extra := b.extraFields()
	group.Go(func() error { return s.loadMarket(ctx, b, extra...) })
	for _, list := range [][]evaluate.Candidate{b.candidates, b.Against} {
		for i := range list {
			group.Go(func() error { return s.loadStored(ctx, b, &list[i]) })
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return s.computeControls(ctx, b)
}

// complete adds to a result's scope what only the workspace can tell.
func (b *bench) complete(scope *evaluate.Scope) {
	scope.Warnings, scope.Conventions = append(scope.Warnings, b.warnings...), append(scope.Conventions, b.notes...)
	for _, lock := range b.locks {
		if lock.Opened == nil {
			scope.Conventions = append(scope.Conventions, fmt.Sprintf("The period from %s is locked: no price, return or value of it enters these figures.", lock.From))
			continue
		}
		if lock.From > b.Prices.Dates[len(b.Prices.Dates)-1] {
			continue
		}
		scope.Conventions = append(scope.Conventions, fmt.Sprintf("The period from %s was locked on %s and opened on %s.",
			lock.From, lock.Locked.Format(time.DateOnly), lock.Opened.Format(time.DateOnly)))
		for _, run := range b.runs {
			if run != nil && cmp.Or(run.FirstStarted, run.Started).After(*lock.Opened) {
				scope.Warnings = append(scope.Warnings, fmt.Sprintf("%s was made after the period from %s was opened, so that period is not an untouched test of it.", run.Name, lock.From))
			}
		}
	}
}

func (s *Service) rules() (market.Rules, error) {
	return market.ReadRules(filepath.Join(s.workspace.Dir, RulesFile))
}

func errLocked(from market.Date) error {
	return fmt.Errorf("the period from %s is locked; open it with tidings unlock", from)
}
