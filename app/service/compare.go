package service

import (
	"context"

	"tidings/core/evaluate"
	"tidings/core/figure"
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

// Compare tests one or more factors on the dates and stocks that they share.
func (s *Service) Compare(ctx context.Context, r CompareRequest) (Comparison, error) {
	b, err := s.bench(ctx, r.Factors, r.Options)
	if err != nil {
		return Comparison{}, err
	}
	c, err := evaluate.Compare(b.candidates, b.Data, b.options)
	if err != nil {
		return Comparison{}, err
	}
	b.complete(&c.Scope)
	for i, run := range b.runs {
		doubts, err := s.doubts(ctx, b, run)
		if err != nil {
			return Comparison{}, err
		}
		if c.Factors[i].Warnings = append(c.Factors[i].Warnings, doubts...); run != nil {
			c.Factors[i].Hindsight = run.Hindsight(c.From, c.To)
		}
	}
	return Comparison{c, b.synthetic, figure.FactorSheet(c, b.origins(), b.synthetic)}, nil
}

func (b *bench) origins() []figure.Origin {
	origins := make([]figure.Origin, len(b.candidates))
	for i, c := range b.candidates {
		origins[i] = figure.Origin{Name: c.Name, Run: b.runs[i], IsControl: !b.isStored(c.Name)}
	}
	return origins
}

// completeAlone is complete for a result of one factor, with the doubts that come from its run.
func (s *Service) completeAlone(ctx context.Context, b *bench, run *study.Record, scope *evaluate.Scope) error {
	b.complete(scope)
	doubts, err := s.doubts(ctx, b, run)
	if scope.Warnings = append(scope.Warnings, doubts...); run != nil {
		if hindsight := run.Hindsight(scope.From, scope.To); hindsight != "" {
			scope.Warnings = append(scope.Warnings, hindsight)
		}
	}
	return err
}
