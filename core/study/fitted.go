package study

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"tidings/plugins/sdk"
)

// Fitted names a stored model, whether of a run's fold or of a classifier.
type Fitted struct {
	Name string
	Identity
	Fold int      // 0 outside a run's folds
	Fits []string // the key of each seed's fit, or just "" for a plugin that does not train
	spec Spec     // of its run, if any
}

// Fitted returns the model of one fold of a finished run; fold 0 is the latest.
func (r Record) Fitted(number int) (Fitted, error) {
	fold, err := r.FoldNumbered(number)
	if err != nil {
		return Fitted{}, err
	}
	spec, err := r.specOf(fold.Number)
	return Fitted{r.Name, r.identityOf(fold.Number), fold.Number, fold.Fits(), spec}, err
}

func (r Record) identityOf(fold int) Identity {
	if r.Sweep != nil {
		r.Params = r.Sweep.Chosen(fold).Params
	}
	return r.Identity
}

// specOf returns the spec that made a fold's scores, with its parameters as they were resolved.
func (r Record) specOf(fold int) (spec Spec, err error) {
	if spec = r.Spec; r.Sweep != nil {
		variants, err := r.Spec.variants()
		if err != nil {
			return spec, err
		}
		spec = variants[r.Sweep.Choices[fold-1].Setting].spec
	}
	spec.Model, err = r.identityOf(fold).choice()
	return spec, err
}

// choice asks for the same plugin and parameters again.
func (i Identity) choice() (Model, error) {
	choice := Model{Plugin: i.Plugin}
	if i.Device == sdk.DeviceCPU { // a GPU would round otherwise
		choice.Device = sdk.DeviceCPU
	}
	err := json.Unmarshal(i.Params, &choice.Params)
	return choice, err
}

// reopen prepares the plugin to use a stored model.
func (r Runner) reopen(ctx context.Context, f Fitted) (*model, error) {
	choice, err := f.choice()
	if err != nil {
		return nil, err
	}
	if err := r.requireFits(ctx, f); err != nil {
		return nil, err
	}
	return r.prepare(ctx, choice)
}

func (r Runner) requireFits(ctx context.Context, f Fitted) error {
	for _, key := range f.Fits {
		if key == "" {
			continue
		}
		if _, err := (Record{Name: f.Name}).storedFit(ctx, r.Workspace, key); err != nil {
			return err
		}
	}
	return nil
}

// changesSince warns if the plugin is no longer the one that made a model.
func (m *model) changesSince(name string, then Identity) []string {
	if m.Binary == then.Binary && !slices.ContainsFunc(m.Outside, func(o Outside) bool { return !slices.Contains(then.Outside, o) }) {
		return []string{}
	}
	return []string{fmt.Sprintf("%s or its files have changed since %s was made, so this score may differ from the run's; repeat the run.", then.Plugin, name)}
}
