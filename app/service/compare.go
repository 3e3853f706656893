package service

import (
	"context"
	"slices"

	"tidings/core/evaluate"
	"tidings/core/factor"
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
	return s.compare(ctx, r, nil)
}

// compare gives show the leaderboard as it grows, unless show is nil.
func (s *Service) compare(ctx context.Context, r CompareRequest, show func(CompareStep)) (Comparison, error) {
	b, err := s.bench(ctx, r.Factors, r.Options)
	if err != nil {
		return Comparison{}, err
	}
	doubts := make([][]string, len(b.runs))
	for i, run := range b.runs {
		if doubts[i], err = s.doubts(ctx, b, run); err != nil {
			return Comparison{}, err
		}
	}
	complete := func(c *evaluate.Comparison) {
		b.complete(&c.Scope)
		for i := range c.Factors {
			if c.Factors[i].Warnings = append(c.Factors[i].Warnings, doubts[i]...); b.runs[i] != nil {
				c.Factors[i].Hindsight = b.runs[i].Hindsight(c.From, c.To)
			}
		}
	}
	var preview func(evaluate.Comparison, evaluate.Stage)
	if show != nil {
		preview = func(c evaluate.Comparison, stage evaluate.Stage) {
			complete(&c)
			show(CompareStep{Stage: stage, Sheet: figure.LeaderboardSheet(c, stage, b.palette(), b.synthetic)})
		}
	}
	c, err := evaluate.CompareInStages(ctx, b.candidates, b.Data, b.options, preview)
	if err != nil {
		return Comparison{}, err
	}
	complete(&c)
	sheet, err := s.cite(ctx, figure.FactorSheet(c, b.origins(), b.palette(), b.synthetic), b.sources())
	return Comparison{c, b.synthetic, sheet}, err
}

// palette gives the candidates the colours that they have throughout the workspace.
func (b *bench) palette() figure.Palette {
	var shown []string
	for _, c := range b.candidates {
		shown = append(shown, c.Name)
	}
	return figure.NewPalette(colorOrder(b.wholes), shown)
}

// colorOrder keeps the last colours for the control factors, so that a new run does not change theirs.
func colorOrder(factors []string) []string {
	controls := slices.DeleteFunc(factor.Controls(), func(name string) bool { return slices.Contains(factors, name) })
	return slices.Concat(factors, make([]string, max(figure.FactorColors-len(factors)-len(controls), 0)), controls)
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
