package service

import (
	"context"
	"reflect"
	"slices"
	"time"

	"tidings/core/factor"
	"tidings/core/study"
)

// DefaultTrainMinutes is how long an update may spend on training a run's new folds, unless told otherwise.
const DefaultTrainMinutes = 10

// Allowance says what bringing a factor up to date may do beyond scoring new text.
type Allowance struct {
	TrainMinutes *int `json:"train_minutes,omitempty" doc:"The longest that a run's new folds may be expected to train; 10 by default"`
	Refit        bool `json:"refit,omitempty" doc:"Repeat each run in full, with the plugin and the data as they are now, however long that takes"`
}

func (a Allowance) budget() time.Duration {
	const aYear = 365 * 24 * 60
	if a.TrainMinutes == nil {
		return DefaultTrainMinutes * time.Minute
	}
	return time.Duration(min(*a.TrainMinutes, aYear)) * time.Minute
}

// lineage is a factor and all that it is made of, each part before its whole.
type lineage []Factor

// lineage leaves out the control factors, which need no upkeep.
func (s *Service) lineage(ctx context.Context, names ...string) (line lineage, err error) {
	factors, err := s.workspace.Factors(ctx)
	if err != nil {
		return nil, err
	}
	controls := append(factor.Controls(), AllControls)
	for _, stored := range factors {
		controls = slices.DeleteFunc(controls, func(name string) bool { return name == stored.Name })
	}
	visited := map[string]bool{}
	var visit func(names []string) error
	visit = func(names []string) error {
		for _, name := range names {
			if visited[name] || slices.Contains(controls, name) {
				continue
			}
			visited[name] = true
			run, err := study.Stored(ctx, s.workspace, name)
			if err == nil && run != nil && run.Blend != nil {
				err = visit(run.Blend.Factors)
			}
			if err != nil {
				return err
			}
			line = append(line, Factor{Name: name, Run: run})
		}
		return nil
	}
	return line, visit(names)
}

// corpora lists those that the runs score.
func (l lineage) corpora() (names []string) {
	for _, f := range l {
		if f.Run != nil && f.Run.Blend == nil && !slices.Contains(names, f.Run.Spec.Texts) {
			names = append(names, f.Run.Spec.Texts)
		}
	}
	return names
}

// update brings some factors and their parts up to the workspace's data. It adds nothing to the list of runs, unless it refits with another plugin.
func (s *Service) update(ctx context.Context, names []string, allowed Allowance, observer study.Observer) ([]study.Update, error) {
	line, err := s.lineage(ctx, names...)
	if err != nil {
		return nil, err
	}
	updates, shelf := []study.Update{}, study.NewShelf()
	for _, f := range line {
		if f.Run == nil {
			continue
		}
		run, err := s.whole(ctx, f.Name)
		if err != nil {
			return nil, err
		}
		outdated, err := s.isOutdated(ctx, run)
		if err != nil {
			return nil, err
		}
		refits := allowed.Refit && run.Blend == nil && !slices.ContainsFunc(updates, func(u study.Update) bool { return u.Run == run.Name })
		if !refits && !outdated {
			continue
		}
		var update study.Update
		err = s.workspace.Superseding(ctx, run.Name, func() (keep bool, err error) {
			if !refits {
				update, err = s.extend(ctx, run, allowed.budget(), shelf, observer)
				return false, err
			}
			record, err := runShelved(ctx, s.launch(ctx, run.Spec.Plugin, observer), run.Spec, shelf)
			update = study.Update{Run: run.Name, Scored: record.Scored, Fitted: record.Folds - record.Reused, Seconds: record.Seconds}
			return !reflect.DeepEqual(record.Identity, run.Identity), err
		})
		if err != nil {
			return nil, err
		}
		updates = append(updates, update)
	}
	return updates, nil
}

// whole returns the record of a run or, for a seed or a setting, that of the run which makes it.
func (s *Service) whole(ctx context.Context, name string) (study.Record, error) {
	run, err := study.Stored(ctx, s.workspace, name)
	switch {
	case err != nil:
		return study.Record{}, err
	case run.SettingOf != "":
		return s.whole(ctx, run.SettingOf)
	case run.SeedOf != "":
		return s.whole(ctx, run.SeedOf)
	}
	return *run, nil
}

func (s *Service) isOutdated(ctx context.Context, run study.Record) (bool, error) {
	sources := []string{run.Spec.Texts, run.Spec.TrainTexts}
	if run.Blend != nil {
		sources = run.Blend.Factors
		members, err := s.lineage(ctx, sources...)
		if err != nil || slices.ContainsFunc(members, func(f Factor) bool { return f.Run != nil && f.Run.Started.After(run.Started) }) {
			return true, err
		}
	}
	latest, err := s.workspace.LatestImport(ctx, sources...)
	return latest > run.Import, err
}

func (s *Service) extend(ctx context.Context, run study.Record, budget time.Duration, shelf study.Shelf, observer study.Observer) (study.Update, error) {
	if run.Blend != nil {
		observer.Progress(study.Progress{Stage: "blending " + run.Name})
		record, err := s.Blend(ctx, *run.Blend)
		return study.Update{Run: run.Name, Seconds: record.Seconds}, err
	}
	return withRunner(ctx, s.launch(ctx, run.Spec.Plugin, observer), func(r study.Runner) (study.Update, error) {
		r.Shelf = shelf
		return r.Update(ctx, run, budget)
	})
}
