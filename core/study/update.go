package study

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"tidings/core/market"
	"tidings/core/store"
)

// Update says what it took to bring a run up to date.
type Update struct {
	Run     string  `json:"run"`
	Scored  int     `json:"scored" doc:"Samples that the plugin had to score"`
	Fitted  int     `json:"fitted" doc:"Folds that had to be trained"`
	Drifted int     `json:"drifted" doc:"Folds whose training data has changed since; their models were kept"`
	Seconds float64 `json:"seconds"`
}

// upkeep is the state of an update. It holds a run to its models, and its training to a budget.
type upkeep struct {
	whole Record
	// parts holds, by name, the records that have models: the run's own, or those of a sweep's settings.
	parts           map[string]Record
	budget          time.Duration
	fitted, drifted map[int]bool // by fold
}

// Update repeats a finished run on the data as it is now. Each fold keeps its model and a sweep its choices, so only new
// text is scored. It refuses another plugin than the run had, and new folds that would take longer than budget to train.
func (r Runner) Update(ctx context.Context, earlier Record, budget time.Duration) (Update, error) {
	parts, err := earlier.parts(ctx, r.Workspace)
	if err != nil {
		return Update{}, err
	}
	u := &upkeep{earlier, parts, budget, map[int]bool{}, map[int]bool{}}
	record, err := r.run(ctx, earlier.Spec, u)
	return Update{earlier.Name, record.Scored, len(u.fitted), len(u.drifted), record.Seconds}, err
}

func (r Record) parts(ctx context.Context, workspace *store.Workspace) (map[string]Record, error) {
	if r.Sweep == nil {
		return map[string]Record{r.Name: r}, nil
	}
	parts := map[string]Record{}
	for _, setting := range r.Sweep.Settings {
		part, err := Stored(ctx, workspace, setting.Run)
		if err != nil {
			return nil, err
		}
		if part == nil || !bytes.Equal(part.Params, setting.Params) {
			return nil, fmt.Errorf("%q is no longer a setting of %q; repeat the run", setting.Run, r.Name)
		}
		parts[setting.Run] = *part
	}
	return parts, nil
}

// Stored returns the record behind the factor of a name, or nil if that was imported.
func Stored(ctx context.Context, workspace *store.Workspace, name string) (*Record, error) {
	info, err := workspace.FactorInfo(ctx, name)
	if err != nil {
		return nil, err
	}
	return RecordOf(info)
}

// admit returns the folds that a run keeps, unless it would no longer score as it did.
func (u *upkeep) admit(name string, m *model) ([]Fold, error) {
	earlier := u.parts[name]
	if m.Device != earlier.Device || m.Precision != earlier.Precision {
		return nil, fmt.Errorf("%q was made on %s in %s, and would now run on %s in %s; restore that device, or make all its models again with --refit",
			u.whole.Name, earlier.Device, earlier.Precision, m.Device, m.Precision)
	}
	if len(m.changesSince(name, earlier.Identity)) > 0 {
		return nil, fmt.Errorf("%s or its files have changed since %q was made, so its scores could differ; restore them, or make all its models and scores again with --refit", earlier.Plugin, u.whole.Name)
	}
	return earlier.Schedule, nil
}

// choices returns those that a sweep has already made. There are none outside an update.
func (u *upkeep) choices() []Choice {
	if u == nil {
		return nil
	}
	return u.whole.Sweep.Choices
}

// fit is the model's, except in an update.
func (r *run) fit(ctx context.Context, set trainingSet) (key string, record FitRecord, reused bool, err error) {
	u := r.upkeep
	if u == nil {
		return r.model.fit(ctx, set)
	}
	cutoff := r.course.periods[r.fold-1].cutoff
	if i := slices.IndexFunc(r.kept, func(f Fold) bool { return f.Fit != "" && f.TestFrom == cutoff.String() }); i >= 0 {
		if key = r.kept[i].Fits()[slices.Index(r.spec.seeds(), r.seed)]; key != r.key(set) {
			u.drifted[r.fold] = true
		}
		record, err = u.whole.storedFit(ctx, r.Workspace, key)
		// The latest model is about to score. If it is damaged, the same data fits it again below.
		if err != nil || u.drifted[r.fold] || i < len(r.kept)-1 || r.Workspace.CheckFit(ctx, key) == nil {
			return key, record, true, err
		}
	} else if stored, err := r.soundFit(ctx, r.key(set), &record); stored || err != nil {
		return r.key(set), record, stored, err
	}
	u.fitted[r.fold] = true
	if expected := time.Duration(len(u.fitted)) * u.whole.foldTime(u.parts); expected >= u.budget {
		return "", record, false, fmt.Errorf("%q needs a new model from %s, and training would take about %s, which is more than is allowed; allow it with --train-minutes %.0f",
			u.whole.Name, cutoff, expected.Round(time.Second), 2*expected.Minutes()+1)
	}
	return r.model.fit(ctx, set)
}

// foldTime is how long the latest fold took to train.
func (r Record) foldTime(parts map[string]Record) (total time.Duration) {
	for _, part := range parts {
		if fold, err := part.FoldNumbered(0); err == nil {
			total += time.Duration(fold.Seconds * float64(time.Second))
		}
	}
	if r.Spec.Choose == ChoosePerFold { // each setting also trains for its trial
		total *= 2
	}
	return total
}

// NextFold returns the day from which a run needs a new model, and how long that should take to train. One that does not train has Never.
func (r Record) NextFold(ctx context.Context, workspace *store.Workspace) (market.Date, time.Duration, error) {
	if r.Folds == 0 {
		return market.Never, 0, nil
	}
	parts, err := r.parts(ctx, workspace)
	if err != nil {
		return 0, 0, err
	}
	start, err := market.ParseDate(r.Spec.Start)
	return start.AddMonths(r.Spec.TrainMonths + len(r.Schedule)*r.Spec.TestMonths), r.foldTime(parts), err
}
