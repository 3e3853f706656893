package study

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/tally"
)

// join stores the sweep's factor: in each test period, the chosen setting's own. No day mixes
// two settings' scores, whose scales may differ.
func (s *sweep) join(ctx context.Context, started time.Time) (Record, error) {
	s.Report(Progress{Stage: "joining the chosen settings"})
	record, err := s.commonRecord()
	if err != nil {
		return Record{}, err
	}
	record.Started, record.Sweep = started.UTC(), s.account()
	// The settings count what they left out over all their folds, so the one now in use stands for the sweep.
	latest := s.records[record.Sweep.Choices[len(s.periods)-1].Setting]
	record.LeftOut = slices.DeleteFunc(slices.Clone(latest.LeftOut), func(c tally.Count) bool { return c.Reason == reasonSkipped })
	panel := market.NewPanel(s.prices.Dates, s.prices.Tickers)
	var scores []store.RunScore
	for i, p := range s.periods {
		chosen := s.records[record.Sweep.Choices[i].Setting]
		fold := p.fold(i+1, panel.Dates[len(panel.Dates)-1])
		if len(chosen.Schedule) > 0 {
			fold = chosen.Schedule[i]
		}
		taken, err := s.take(ctx, chosen.Name, p, fold.Number, panel)
		if err != nil {
			return Record{}, err
		}
		if scores = append(scores, taken...); len(chosen.Schedule) == 0 {
			fold.Test = len(taken)
		}
		record.addFold(fold)
	}
	if panel.Count() == 0 {
		return Record{}, fmt.Errorf("the factor would be empty: the chosen settings gave no score from %s on; check the corpus and the grid", s.periods[0].cutoff)
	}
	if err := s.joinSeeds(ctx, record); err != nil {
		return Record{}, err
	}
	return s.save(ctx, record, panel, scores)
}

// take copies one period of a setting's factor into panel, and returns its scores of that period.
func (s *sweep) take(ctx context.Context, name string, p period, fold int, panel market.Panel) (taken []store.RunScore, err error) {
	_, values, err := s.Workspace.Factor(ctx, name)
	if err != nil {
		return nil, err
	}
	first, _ := slices.BinarySearch(values.Dates, p.cutoff)
	end, _ := slices.BinarySearch(values.Dates, p.end)
	panel.Overlay(values.Align(values.Dates[first:end], values.Tickers))
	_, taken, err = s.Workspace.RunScoresBetween(ctx, name, p.cutoff, p.end)
	for i := range taken {
		taken[i].Fold = fold
	}
	return taken, err
}

// commonRecord starts the sweep's record with what holds for all its settings: the
// parameters that they share, and the outside knowledge and the data of any.
func (s *sweep) commonRecord() (Record, error) {
	first := s.records[0]
	record := Record{Name: s.spec.Name, Identity: first.Identity, Spec: s.spec, Seed: first.Seed, Import: first.Import, Tidings: first.Tidings}
	record.Outside, record.Revisions = []Outside{}, first.Revisions
	if !slices.ContainsFunc(s.records, func(r Record) bool { return r.Spec.Horizon != first.Spec.Horizon }) {
		record.Spec.Horizon = first.Spec.Horizon
	}
	var shared map[string]json.RawMessage
	var hashes []string
	for _, r := range s.records {
		var params map[string]json.RawMessage
		if err := json.Unmarshal(r.Params, &params); err != nil {
			return record, err
		}
		if shared == nil {
			shared = params
		}
		maps.DeleteFunc(shared, func(key string, value json.RawMessage) bool { return !slices.Equal(value, params[key]) })
		for _, outside := range r.Outside {
			if !slices.Contains(record.Outside, outside) {
				record.Outside = append(record.Outside, outside)
			}
		}
		record.Scored, record.Labels, hashes = record.Scored+r.Scored, cmp.Or(record.Labels, r.Labels), append(hashes, r.DataHash)
	}
	record.DataHash = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, hashes)))
	var err error
	record.Params, err = json.Marshal(shared)
	return record, err
}
