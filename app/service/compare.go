package service

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/market"
	"tidings/core/study"
)

// CompareRequest names the factors to test side by side.
type CompareRequest struct {
	Factors []string `json:"factors"`
	evaluate.Options
}

// Comparison is the figures of a comparison, and the sheet that shows them.
type Comparison struct {
	evaluate.Comparison
	Synthetic bool         `json:"synthetic"`
	Sheet     figure.Sheet `json:"-"`
}

// Compare tests one or more factors over the period that they share.
func (s *Service) Compare(ctx context.Context, r CompareRequest) (Comparison, error) {
	options, err := r.Completed()
	if err != nil {
		return Comparison{}, err
	}
	candidates, runs, err := s.candidates(ctx, r.Factors)
	if err != nil {
		return Comparison{}, err
	}
	usesOpens := slices.ContainsFunc(candidates, func(c evaluate.Candidate) bool { return c.Trade == market.NextOpen })
	fields := slices.DeleteFunc(slices.Concat(market.ExecutionFields(), market.UniverseFields()), func(f market.Field) bool {
		return f == market.Open && !usesOpens || (f == market.TotalCap || f == market.FloatCap) && options.Raw
	})
	prices, err := s.workspace.Prices(ctx, fields...)
	if err != nil {
		return Comparison{}, err
	}
	universe, err := s.universe(ctx, prices, options.Universe)
	if err != nil {
		return Comparison{}, err
	}
	comparison, err := evaluate.Compare(candidates, prices, universe, options)
	if err != nil {
		return Comparison{}, err
	}
	for i, run := range runs {
		if run != nil {
			if err := s.annotate(ctx, &comparison, &comparison.Factors[i], run); err != nil {
				return Comparison{}, err
			}
		}
	}
	settings, err := s.workspace.Settings(ctx)
	return Comparison{comparison, settings.Synthetic, figure.FactorSheet(comparison, runs, settings.Synthetic)}, err
}

// annotate adds to a result what only its run's record can tell.
func (s *Service) annotate(ctx context.Context, c *evaluate.Comparison, result *evaluate.Result, run *study.Record) error {
	result.Hindsight = run.Hindsight(c.From, c.To)
	latest, err := s.workspace.LatestImport(ctx, run.Spec.Texts, run.Spec.TrainTexts)
	if latest > run.Import {
		result.Warnings = append(result.Warnings, run.Name+" was made before the latest import of its prices, calendar or texts; run it again to bring it up to date.")
	}
	return err
}

func (s *Service) candidates(ctx context.Context, names []string) (candidates []evaluate.Candidate, runs []*study.Record, err error) {
	if len(names) == 0 {
		return nil, nil, errors.New("choose at least one factor")
	}
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return nil, nil, fmt.Errorf("the factor %q is named twice", name)
		}
		info, values, err := s.workspace.Factor(ctx, name)
		if err != nil {
			return nil, nil, err
		}
		run, err := study.RecordOf(info)
		if err != nil {
			return nil, nil, err
		}
		candidate := evaluate.Candidate{Name: name, Values: values, Trade: market.NextClose}
		if run != nil {
			candidate.Trade = market.Trade(run.Spec.Trade)
		}
		candidates, runs = append(candidates, candidate), append(runs, run)
	}
	return candidates, runs, nil
}

func (s *Service) universe(ctx context.Context, prices *market.Prices, name string) (*market.Universe, error) {
	var members []market.Membership
	if name != evaluate.AllStocks {
		names, err := s.workspace.Universes(ctx)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("there is no universe named %q; choose from %q, or add it with: tidings import members FILE --name NAME",
				name, append(names, evaluate.AllStocks))
		}
		if members, err = s.workspace.Members(ctx, name); err != nil {
			return nil, err
		}
	}
	profiles, err := s.workspace.Profiles(ctx)
	return market.NewUniverse(prices, profiles, members), err
}
