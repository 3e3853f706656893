package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/study"
)

// SeedsRequest names runs that average several seeds.
type SeedsRequest struct {
	Runs []string `json:"runs"`
	evaluate.Options
}

// Seeds is how each seed of some runs did out of sample, and the sheet that shows it.
type Seeds struct {
	Runs      []figure.SeedSpread `json:"runs"`
	Options   evaluate.Options    `json:"options"`
	Synthetic bool                `json:"synthetic"`
	Sheet     figure.Sheet        `json:"-"`
}

// Seeds tests each run and each of its seeds alone, over their common period. By default it
// trades TopK-Dropout, and takes the Rank IC at the horizon on which the first run trained.
func (s *Service) Seeds(ctx context.Context, r SeedsRequest) (result Seeds, err error) {
	if len(r.Runs) == 0 {
		return result, errors.New("name at least one run")
	}
	var runs []study.Record
	var factors []string
	for _, name := range r.Runs {
		run, err := s.runOfSeeds(ctx, name)
		if err != nil {
			return result, err
		}
		runs, factors = append(runs, run), slices.Concat(factors, []string{name}, run.SeedRuns())
	}
	o := r.Options
	if o.Trading.Strategy = cmp.Or(o.Trading.Strategy, backtest.StrategyTopK); cmp.Or(o.Rebalance, evaluate.Daily) == evaluate.Daily {
		o.Horizon = cmp.Or(o.Horizon, runs[0].Spec.Horizon)
	}
	traded, err := s.Backtests(ctx, CompareRequest{factors, o})
	if err != nil {
		return result, err
	}
	outcomes := make([]figure.SeedOutcome, len(factors))
	for i, t := range traded.Factors {
		compared, err := s.Compare(ctx, CompareRequest{[]string{t.Name}, traded.Options})
		if err != nil {
			return result, err
		}
		for _, warning := range compared.Factors[0].Warnings {
			if !slices.Contains(t.Warnings, warning) {
				t.Warnings = append(t.Warnings, warning)
			}
		}
		outcomes[i] = figure.SeedOutcome{Name: t.Name, RankIC: compared.Factors[0].RankIC, Net: t.Portfolios[t.Headline].Net.Performance, Traded: t}
	}
	for _, run := range runs {
		count := 1 + len(run.SeedRuns())
		result.Runs, outcomes = append(result.Runs, figure.NewSeedSpread(outcomes[:count])), outcomes[count:]
	}
	result.Options, result.Synthetic = traded.Options, traded.Synthetic
	result.Sheet, err = s.cite(ctx, figure.SeedsSheet(result.Runs, traded.Options, traded.Synthetic), runSources(runs...))
	return result, err
}

// runOfSeeds returns a run that still has the factor of each of its seeds.
func (s *Service) runOfSeeds(ctx context.Context, name string) (study.Record, error) {
	run, err := s.finishedRun(ctx, name)
	if err != nil {
		return run, err
	}
	if len(run.SeedRuns()) == 0 {
		return run, fmt.Errorf("%q does not average several seeds; run it with --seeds 1,2,3", name)
	}
	for _, seed := range run.SeedRuns() {
		if current, err := s.finishedRun(ctx, seed); err != nil || !current.Started.Equal(run.Started) {
			return run, cmp.Or(ctx.Err(), fmt.Errorf("the factor %q is missing or has been replaced; repeat the run", seed))
		}
	}
	return run, nil
}

// seedsPickedFrom counts the seeds of each run of which a candidate is one seed. Averaged, seeds are no choice; one tested by name is.
func (b *bench) seedsPickedFrom() (count int) {
	counted := map[string]bool{}
	for _, run := range b.runs {
		if run != nil && b.stored[run.SeedOf] != nil && !counted[run.SeedOf] {
			count, counted[run.SeedOf] = count+len(b.stored[run.SeedOf].Spec.Seeds), true
		}
	}
	return count
}
