package service

import (
	"context"
	"slices"
	"time"

	"tidings/core/evaluate"
	"tidings/core/market"
	"tidings/core/notice"
	"tidings/core/study"
	"tidings/core/tally"
)

// Blend stores the weighted mean of some factors as a factor of its own.
func (s *Service) Blend(ctx context.Context, spec study.BlendSpec) (study.Record, error) {
	spec, err := spec.Completed()
	if err != nil {
		return study.Record{}, err
	}
	record := study.Record{
		Name: spec.Name, Blend: &spec, Tidings: study.Version(), Started: time.Now().UTC(), Schedule: []study.Fold{}, LeftOut: tally.Counts{},
		Identity: study.Identity{Plugin: study.BlendPlugin, Device: "cpu", Outside: []study.Outside{}},
	}
	if record.Import, err = s.workspace.LatestChange(ctx); err != nil {
		return study.Record{}, err
	}
	defer notice.Meanwhile(ctx, "blending the factors")()
	b := &bench{} // without the locks: a blend sees no return, and must cover the period once it is opened
	if err := s.fill(ctx, b, spec.Factors); err != nil {
		return study.Record{}, err
	}
	values, err := evaluate.Blend(b.candidates, spec.Weights, b.Prices)
	if err != nil {
		return study.Record{}, err
	}
	timings, latest := []market.Trade{market.SameClose, market.NextOpen, market.NextClose}, 0
	for i, member := range b.candidates {
		if latest = max(latest, slices.Index(timings, member.Trade)); b.runs[i] == nil {
			continue
		}
		for _, outside := range b.runs[i].Outside {
			if !slices.Contains(record.Outside, outside) {
				record.Outside = append(record.Outside, outside)
			}
		}
	}
	first, end := values.Span(1)
	record.Spec = study.Spec{Name: spec.Name, Model: study.Model{Plugin: study.BlendPlugin}, Trade: string(timings[latest])}
	record.First, record.Last, record.Values = values.Dates[first].String(), values.Dates[end-1].String(), values.Count()
	record.Synthetic, record.Seconds = b.synthetic, time.Since(record.Started).Seconds()
	return record, s.workspace.SaveRun(ctx, spec.Name, record, values, nil)
}
