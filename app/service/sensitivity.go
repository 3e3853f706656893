package service

import (
	"bytes"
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

// A sensitivity table's defaults suit a factor of one day's news, which covers few stocks.
const (
	SensitivityHorizon   = 1
	SensitivityMinStocks = 10
)

// SensitivityRequest names the runs, usually sweeps, whose settings are to be described.
type SensitivityRequest struct {
	Runs []string `json:"runs"`
	evaluate.Options
}

// Sensitivity is how each setting of some runs did out of sample, and the sheet that shows it.
type Sensitivity struct {
	Runs      []figure.SweepOutcome `json:"runs"`
	Synthetic bool                  `json:"synthetic"`
	Sheet     figure.Sheet          `json:"-"`
}

// Sensitivity tests each setting alone, with the Rank IC and the long-short strategy.
func (s *Service) Sensitivity(ctx context.Context, r SensitivityRequest) (result Sensitivity, err error) {
	if len(r.Runs) == 0 {
		return result, errors.New("name at least one run")
	}
	o := r.Options
	o.Horizon, o.MinStocks, o.Trading.Strategy = cmp.Or(o.Horizon, SensitivityHorizon), cmp.Or(o.MinStocks, SensitivityMinStocks), backtest.StrategyLongShort
	if o, err = o.Completed(); err != nil {
		return result, err
	}
	var runs []study.Record
	for i, name := range r.Runs {
		if slices.Contains(r.Runs[:i], name) {
			return result, fmt.Errorf("the run %q is named twice", name)
		}
		outcome, err := s.sweepOutcome(ctx, name, o)
		if err != nil {
			return result, err
		}
		result.Runs, result.Synthetic = append(result.Runs, outcome), outcome.Record.Synthetic
		runs = append(runs, outcome.Record)
	}
	result.Sheet, err = s.cite(ctx, figure.SensitivitySheet(result.Runs, o, result.Synthetic), runSources(runs...))
	return result, err
}

func (s *Service) sweepOutcome(ctx context.Context, name string, o evaluate.Options) (figure.SweepOutcome, error) {
	run, err := s.finishedRun(ctx, name)
	if err != nil {
		return figure.SweepOutcome{}, err
	}
	var settings []study.Setting
	if run.Sweep != nil {
		settings, o.From = run.Sweep.Settings, max(o.From, run.Schedule[0].TestFrom)
	}
	outcome := figure.SweepOutcome{Record: run, Outcome: s.outcome(ctx, name, o), Settings: []figure.Outcome{}}
	for _, setting := range settings {
		if current, err := s.finishedRun(ctx, setting.Run); err != nil || current.SettingOf != name || current.DataHash != setting.Data || !bytes.Equal(current.Params, setting.Params) {
			return outcome, cmp.Or(ctx.Err(), fmt.Errorf("the setting %q has been replaced since the sweep finished; repeat the sweep", setting.Run))
		}
		outcome.Settings = append(outcome.Settings, s.outcome(ctx, setting.Run, o))
	}
	if outcome.Gross == nil && !slices.ContainsFunc(outcome.Settings, func(o figure.Outcome) bool { return o.Gross != nil }) {
		return outcome, errors.New(outcome.Problem)
	}
	return outcome, ctx.Err()
}

// outcome tests one factor. One that cannot be traded says why, and spares the rest of its table.
func (s *Service) outcome(ctx context.Context, name string, o evaluate.Options) figure.Outcome {
	outcome := figure.Outcome{Name: name}
	traded, err := s.Backtest(ctx, BacktestRequest{name, o})
	if err != nil {
		outcome.Problem = err.Error()
		return outcome
	}
	portfolio := traded.Portfolios[traded.Headline]
	outcome.From, outcome.To, outcome.Warnings, outcome.Conventions = traded.From, traded.To, traded.Warnings, traded.Conventions
	outcome.Gross, outcome.Net, outcome.Years = &portfolio.Gross.Performance, &portfolio.Net.Performance, portfolio.Years
	for _, sensitivity := range traded.Sensitivities {
		if sensitivity.ID == "size" {
			outcome.Sizes = sensitivity.Cases
		}
	}
	o.Trading.Strategy = backtest.StrategyLayers
	compared, err := s.Compare(ctx, CompareRequest{[]string{name}, o})
	if err != nil {
		outcome.Problem = err.Error()
		return outcome
	}
	outcome.RankIC, outcome.Sparse = compared.Factors[0].RankIC, compared.Factors[0].Sparse
	return outcome
}
