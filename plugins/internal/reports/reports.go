// Package reports has what the plugins that learn from analyst reports agree on.
package reports

import (
	"fmt"
	"slices"

	"tidings/plugins/sdk"
)

// The objectives.
const (
	Regression     = "regression"
	Classification = "classification"
)

// Params are the parameters of every such plugin.
type Params struct {
	Objective string `json:"objective" enum:"regression,classification" jsonschema:"regression learns the size of the target. classification learns its direction alone, and scores in log odds."`
}

// Labels returns what the objective learns of each example. For classification that is 1 for the highest class, 0 for the
// lowest and between for the rest, so that an unchanged forecast counts as half up and half down.
func (p Params) Labels(examples []sdk.Example, classes []sdk.Class) []float32 {
	labels := make([]float32, len(examples))
	for i, e := range examples {
		if labels[i] = float32(e.Target); p.Objective == Classification {
			labels[i] = float32(classes[e.Class].Value+1) / 2
		}
	}
	return labels
}

// Plan trains on revisions, and makes a stock's factor its mean score over 90 days.
func Plan(abstract bool) sdk.Plan {
	plan := sdk.Plan{
		Fields: []sdk.Field{sdk.Title}, Reports: true,
		Target: sdk.Target{Kind: sdk.RevisionTarget, Horizon: 20}, Aggregation: sdk.Aggregation{Kind: sdk.Mean, Days: 90},
	}
	if abstract {
		plan.Fields = append(plan.Fields, sdk.Body)
	}
	return plan
}

// Documents lists each example's one document.
func Documents(examples []sdk.Example) []int {
	documents := make([]int, len(examples))
	for i, e := range examples {
		documents[i] = e.Document()
	}
	return documents
}

// Readable returns the job's examples whose document has a row that is not empty, if they are enough to fit on.
func Readable(job sdk.FitJob, rows [][]int32) (train, validation []sdk.Example, err error) {
	isEmpty := func(e sdk.Example) bool { return len(rows[e.Document()]) == 0 }
	train, validation = slices.DeleteFunc(slices.Clone(job.Train), isEmpty), slices.DeleteFunc(slices.Clone(job.Validation), isEmpty)
	if len(validation) == 0 || !slices.ContainsFunc(train, func(e sdk.Example) bool { return e.Class != train[0].Class }) {
		err = fmt.Errorf("%w: %d of %d training texts and %d of %d validation texts hold anything that the model reads, and it needs two classes of the first and one of the second",
			sdk.ErrUnfit, len(train), len(job.Train), len(validation), len(job.Validation))
	}
	return train, validation, err
}
