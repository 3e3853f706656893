package service

import (
	"context"
	"slices"
	"strings"

	"tidings/core/figure"
	"tidings/core/study"
)

// sources is the imported data behind a sheet.
type sources struct {
	// market stands for the prices, indices, securities, members and calendar.
	market                   bool
	corpora, factors, series []string
}

// runSources is what some runs read.
func runSources(runs ...study.Record) sources {
	from := sources{market: true}
	for _, run := range runs {
		from.corpora = append(from.corpora, run.Spec.Texts, run.Spec.TrainTexts)
	}
	return from
}

// sources is what the bench's factors were made from, through any blends.
func (b *bench) sources() sources {
	var names, imported []string
	var runs []study.Record
	for _, c := range slices.Concat(b.candidates, b.Against) {
		names = append(names, c.Name)
	}
	for i := 0; i < len(names); i++ {
		switch run := b.stored[names[i]]; {
		case slices.Contains(names[:i], names[i]):
		case run == nil:
			imported = append(imported, names[i])
		case run.Blend != nil:
			names = append(names, run.Blend.Factors...)
		default:
			runs = append(runs, *run)
		}
	}
	from := runSources(runs...)
	from.factors = imported
	return from
}

// cite closes a sheet with the files behind it.
func (s *Service) cite(ctx context.Context, sheet figure.Sheet, from sources) (figure.Sheet, error) {
	sets, err := s.workspace.Datasets(ctx, func(kind, name string) bool {
		switch kind {
		case "texts":
			return slices.Contains(from.corpora, name)
		case "factor":
			return slices.Contains(from.factors, name)
		case "series":
			return slices.ContainsFunc(from.series, func(column string) bool { return strings.HasPrefix(column, name+".") })
		}
		return from.market
	})
	return figure.Cited(sheet, sets), err
}
