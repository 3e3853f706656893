package study

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sort"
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
	panel, scores, err := s.take(ctx, record.Sweep.Choices, func(setting Record) string { return setting.Name })
	if err != nil {
		return Record{}, err
	}
	for i, p := range s.periods {
		fold := p.fold(i+1, panel.Dates[len(panel.Dates)-1])
		if fold.Test = len(scores[i]); len(s.records[record.Sweep.Choices[i].Setting].Schedule) > 0 {
			fold = s.records[record.Sweep.Choices[i].Setting].Schedule[i]
		}
		record.addFold(fold)
	}
	if panel.Count() == 0 {
		return Record{}, fmt.Errorf("the factor would be empty: the chosen settings gave no score from %s on; check the corpus and the grid", s.periods[0].cutoff)
	}
	if err := s.joinSeeds(ctx, record); err != nil {
		return Record{}, err
	}
	return s.save(ctx, record, panel, slices.Concat(scores...))
}

// take returns each period's values and scores from the run that stands for its chosen setting. No name means none.
func (s *sweep) take(ctx context.Context, choices []Choice, runOf func(setting Record) string) (market.Panel, [][]store.RunScore, error) {
	panel, taken := market.NewPanel(s.prices.Dates, s.prices.Tickers), make([][]store.RunScore, len(s.periods))
	for setting, record := range s.records {
		name := runOf(record)
		if name == "" || !slices.ContainsFunc(choices, func(c Choice) bool { return c.Setting == setting }) {
			continue
		}
		_, values, valuesErr := s.Workspace.Factor(ctx, name)
		_, scores, err := s.Workspace.RunScores(ctx, name)
		if err := cmp.Or(valuesErr, err); err != nil {
			return panel, nil, err
		}
		for i, p := range s.periods {
			if choices[i].Setting == setting {
				first, _ := slices.BinarySearch(values.Dates, p.cutoff)
				end, _ := slices.BinarySearch(values.Dates, p.end)
				panel.Overlay(values.Align(values.Dates[first:end], values.Tickers))
			}
		}
		for _, score := range scores {
			i := sort.Search(len(s.periods), func(i int) bool { return score.Date < s.periods[i].end })
			if score.Fold = i + 1; i < len(s.periods) && s.periods[i].cutoff <= score.Date && choices[i].Setting == setting {
				taken[i] = append(taken[i], score)
			}
		}
	}
	return panel, taken, nil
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
