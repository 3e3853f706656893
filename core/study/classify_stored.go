package study

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"tidings/core/store"
)

// Classifiers returns the latest result of each name, newest first, as it was stored.
func Classifiers(ctx context.Context, workspace *store.Workspace) ([]Classification, error) {
	all, err := classifications(ctx, workspace)
	latest, taken := []Classification{}, map[string]bool{}
	for _, c := range slices.Backward(all) {
		if !taken[c.Name] {
			latest, taken[c.Name] = append(latest, c), true
		}
	}
	return latest, err
}

// classifications returns every stored result, oldest first, including those whose name a later one took.
func classifications(ctx context.Context, workspace *store.Workspace) ([]Classification, error) {
	stored, err := workspace.ClassificationRecords(ctx)
	all := make([]Classification, len(stored))
	for i, record := range stored {
		if err := json.Unmarshal(record, &all[i]); err != nil {
			return nil, err
		}
	}
	return all, err
}

// storedClassifier loads the latest result of a name, and what it said of each text that it scored.
func storedClassifier(ctx context.Context, workspace *store.Workspace, name string) (c Classification, predictions []store.Prediction, err error) {
	predictions, err = workspace.Classification(ctx, name, &c)
	return c, predictions, err
}

// currentClassifier is storedClassifier with what has happened since.
func currentClassifier(ctx context.Context, workspace *store.Workspace, name string) (Classification, []store.Prediction, error) {
	c, predictions, err := storedClassifier(ctx, workspace, name)
	if err == nil {
		err = c.catchUp(ctx, workspace, predictions)
	}
	return c, predictions, err
}

// catchUp fills in what depends on the workspace as it is now: the corrections, and the other models that met the same test.
func (c *Classification) catchUp(ctx context.Context, workspace *store.Workspace, predictions []store.Prediction) error {
	own, tested, err := c.histories(ctx, workspace)
	if err != nil {
		return err
	}
	c.Pending, c.Test.Corrected = c.pending(own, predictions), c.corrected(inForce(tested), predictions)
	all, err := classifications(ctx, workspace)
	models := map[string]bool{}
	for _, other := range all {
		if other.Test.Digest == c.Test.Digest {
			models[fmt.Sprint(other.Fit, other.Plugin, string(other.Params), other.Outside)] = true
		}
	}
	c.Attempts = len(models)
	return err
}

// ClassifierRecord presents a classifier as a run of one fold, or of none if it does not train, so that its model can be explained like a run's.
func ClassifierRecord(ctx context.Context, workspace *store.Workspace, name string) (Record, error) {
	c, _, err := storedClassifier(ctx, workspace, name)
	record := Record{
		Name: c.Name, Identity: c.Identity, Spec: Spec{Model: c.Spec.Model, Name: c.Name, Texts: c.Spec.Texts},
		Seed: c.Spec.Seed, Synthetic: c.Synthetic, Started: c.Started,
	}
	if c.Fit != "" {
		record.addFold(Fold{Number: 1, TestFrom: c.Test.From, TestTo: c.Test.To, Train: c.Train.Samples, Validation: c.Validation.Samples, Test: c.Test.Samples, Fit: c.Fit})
	}
	return record, err
}
