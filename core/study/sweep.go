package study

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/memo"
)

// Sweep records the settings that a run tried, and its choices among them.
type Sweep struct {
	Keys     []string  `json:"keys" doc:"What the grid varies"`
	Settings []Setting `json:"settings"`
	Choices  []Choice  `json:"choices" doc:"One for each fold"`
}

// Chosen returns the setting of a fold, counted from 1.
func (s Sweep) Chosen(fold int) Setting { return s.Settings[s.Choices[fold-1].Setting] }

// Setting is one combination of a grid. It is also a run, with a record and a factor.
type Setting struct {
	Label  string          `json:"label"`
	Values []string        `json:"values" doc:"One for each key"`
	Run    string          `json:"run"`
	Data   string          `json:"data_sha256" doc:"With the parameters, tells its run from another of the same name"`
	Params json.RawMessage `json:"params"`
}

// Choice says which setting a fold took, and on what evidence.
type Choice struct {
	Setting int    `json:"setting" doc:"Index into the settings"`
	From    string `json:"from" doc:"The first day of the validation period"`
	To      string `json:"to"`
	Rivals  int    `json:"rivals" doc:"Settings that took a position in that period; with none, the first stands"`
}

// sweep is the state of one run over a grid.
type sweep struct {
	Runner
	inputs
	spec     Spec
	variants []variant
	periods  []period
	records  []Record    // by setting
	earned   [][]float64 // by setting and trial
	forward  market.Panel
}

func (r Runner) newSweep(spec Spec, in inputs) *sweep {
	s := &sweep{Runner: r, inputs: in, spec: spec}
	s.spec.Name, s.spec.Choose = spec.RunName(), cmp.Or(spec.Choose, ChoosePerFold)
	s.spec.TrainMonths, s.spec.TestMonths = cmp.Or(spec.TrainMonths, DefaultTrainMonths), cmp.Or(spec.TestMonths, DefaultTestMonths)
	return s
}

// sweep runs every setting of a grid, and joins the chosen ones' factors into one.
func (r Runner) sweep(ctx context.Context, spec Spec, in inputs) (Record, error) {
	started := time.Now()
	s := r.newSweep(spec, in)
	runs, err := s.beginAll(ctx)
	if err != nil {
		return Record{}, err
	}
	for i := range runs {
		if err := s.runSetting(ctx, runs[i]); err != nil {
			return Record{}, fmt.Errorf("setting %s: %w", s.variants[i].label, err)
		}
		runs[i] = nil // its samples and scores can go
	}
	return s.join(ctx, started)
}

// beginAll has the plugin plan every setting, so that a bad one is refused before any fit.
func (s *sweep) beginAll(ctx context.Context) (runs []*run, err error) {
	if s.variants, err = s.spec.variants(); err != nil {
		return nil, err
	}
	for i, v := range s.variants {
		runner := s.Runner
		runner.Report = func(p Progress) {
			if p.Setting, p.Settings = i+1, len(s.variants); p.Step > 0 {
				p.Step, p.Steps = i*p.Steps+p.Step, len(s.variants)*p.Steps
			}
			s.Report(p)
		}
		if err := errors.Join(checkPrintable(v.spec.Name), v.spec.checkOptions()); err != nil {
			return nil, fmt.Errorf("setting %s: %w", v.label, err)
		}
		next, err := runner.begin(ctx, v.spec, s.inputs)
		if err != nil {
			return nil, fmt.Errorf("setting %s: %w", v.label, err)
		}
		next.record.SettingOf = s.spec.Name
		if runs = append(runs, next); next.spec.Trade != runs[0].spec.Trade {
			return nil, fmt.Errorf("the settings %s and %s trade at different times; give all of them one with --trade", s.variants[0].label, v.label)
		}
	}
	s.spec.Trade, s.spec.LeadMinutes = runs[0].spec.Trade, runs[0].spec.LeadMinutes
	return runs, nil
}

// runSetting walks a setting forward and stores it, then tries it in each fold's past.
func (s *sweep) runSetting(ctx context.Context, r *run) error {
	r.known = memo.New[string, map[corpus.Digest]float64](1)
	r.record.Started, r.spec.Start = time.Now().UTC(), s.spec.Start
	report := r.Report
	r.Report = func(p Progress) {
		p.Steps += s.trials(p.Folds)
		report(p)
	}
	if err := r.scoreAll(ctx); err != nil {
		return err
	}
	if s.periods == nil {
		if err := s.setFolds(r); err != nil {
			return err
		}
	}
	record, err := r.finish(ctx)
	if err != nil {
		return err
	}
	earned := make([]float64, s.trials(len(s.periods)))
	r.Report = func(p Progress) {
		p.Stage, p.Step, p.Steps = "to choose, "+p.Stage, len(record.Schedule)+p.Step, len(record.Schedule)+p.Steps
		report(p)
	}
	r.kept = nil // a fold's own model has seen the days of its trial
	for i := len(s.upkeep.choices()); i < len(earned); i++ {
		r.fold, r.folds = i+1, len(earned)
		if earned[i], err = r.try(ctx, trialOf(s.periods[i]), s.forward); err != nil {
			return fmt.Errorf("validating fold %d: %w", i+1, err)
		}
	}
	s.records, s.earned = append(s.records, record), append(s.earned, earned)
	return nil
}

// setFolds gives every setting the folds of the first. A plugin that does not train needs them too, to choose.
func (s *sweep) setFolds(first *run) error {
	if s.spec.Start = first.spec.Start; s.spec.Start == "" {
		s.spec.Start = max(first.samples[0].day, s.prices.Dates[0]).MonthStart().String()
		first.spec.Start = s.spec.Start
	}
	start, err := market.ParseDate(s.spec.Start)
	s.periods, s.forward = schedule(start, s.spec.TrainMonths, s.spec.TestMonths, first.lastDay()), first.execution.Forward(1)
	if len(s.periods) == 0 {
		return fmt.Errorf("too little history to choose a setting: %d months from %s leave nothing to test; lower --train-months or import more history", s.spec.TrainMonths, s.spec.Start)
	}
	return err
}

// trials counts the folds that make a choice of their own.
func (s *sweep) trials(folds int) int {
	if s.spec.Choose == ChooseOnce {
		return 1
	}
	return folds
}

// choose takes the setting that earned most in a fold's trial; the earlier in the grid wins a tie.
func (s *sweep) choose(fold int) Choice {
	if fold = min(fold, s.trials(len(s.periods))-1); fold < len(s.upkeep.choices()) {
		return s.upkeep.choices()[fold]
	}
	trial, best := trialOf(s.periods[fold]), math.Inf(-1)
	choice := Choice{From: trial.cutoff.String(), To: (trial.end - 1).String()}
	for setting, earned := range s.earned {
		if !math.IsNaN(earned[fold]) {
			choice.Rivals++
		}
		if earned[fold] > best {
			choice.Setting, best = setting, earned[fold]
		}
	}
	return choice
}

// account lists the settings and the choices.
func (s *sweep) account() *Sweep {
	account := &Sweep{Keys: slices.Sorted(maps.Keys(s.spec.Grid))}
	for i, v := range s.variants {
		account.Settings = append(account.Settings, Setting{v.label, v.values, s.records[i].Name, s.records[i].DataHash, s.records[i].Params})
	}
	for fold := range s.periods {
		account.Choices = append(account.Choices, s.choose(fold))
	}
	return account
}
