// Package boost is the whole of a plugin that feeds counts of a report's features to XGBoost,
// apart from the features themselves.
package boost

import (
	"context"
	"encoding/json"
	"errors"

	"tidings/plugins/internal/reports"
	"tidings/plugins/internal/xgb"
	"tidings/plugins/sdk"
)

// Method turns reports into features. F is what it learns about them in a fold, and is stored as JSON.
type Method[F Features] interface {
	// Describe leaves the devices blank.
	Describe() sdk.Description
	// Outside reads the files that the parameters name, and lists them.
	Outside(params json.RawMessage) ([]sdk.Resource, error)
	// Learn chooses features from the training examples alone. It returns the Rows of the job too,
	// and may take the documents out of the job, to free them as it reads.
	Learn(ctx context.Context, job *sdk.FitJob) (Lesson[F], error)
	// Rows lists for each document the column of each occurrence of a feature.
	Rows(ctx context.Context, features F, job sdk.Job) ([][]int32, error)
	// Locate finds the features of a document's row in its Text.
	Locate(features F, document sdk.Document) ([]Occurrence, error)
}

// Features are the columns of a model.
type Features interface {
	// Names has a readable one for each column.
	Names() []string
}

// Lesson is the outcome of Method.Learn.
type Lesson[F Features] struct {
	Features F
	Rows     [][]int32
	// Kind is what to call the features, such as "words".
	Kind     string
	Findings []sdk.Finding
}

// Occurrence places a feature in a text, in bytes.
type Occurrence struct{ Column, Start, End int }

// Params are those of the trees, which a Method embeds in its own.
type Params struct {
	reports.Params
	Abstract     bool    `json:"abstract" jsonschema:"Read the abstract as well as the title."`
	Trees        int     `json:"trees" minimum:"1" maximum:"10000" jsonschema:"The most trees."`
	Depth        int     `json:"depth" minimum:"1" maximum:"16" jsonschema:"The depth of each tree."`
	LearningRate float64 `json:"learning_rate" minimum:"0.0001" maximum:"1" jsonschema:"The share of each tree's step that is taken."`
	Subsample    float64 `json:"subsample" minimum:"0.01" maximum:"1" jsonschema:"The share of the training reports that each tree sees."`
	MinLeaf      float64 `json:"min_leaf" minimum:"0" jsonschema:"XGBoost's min_child_weight. In regression it is the fewest reports in a leaf."`
	Patience     int     `json:"patience" minimum:"0" jsonschema:"Stop after this many trees without a better validation loss, and keep those up to the best. 0 keeps all."`
}

// Defaults returns the default Params.
func Defaults() Params {
	return Params{
		Params:   reports.Params{Objective: reports.Regression},
		Abstract: true, Trees: 200, Depth: 5, LearningRate: 0.05, Subsample: 0.85, MinLeaf: 1, Patience: 20,
	}
}

// Plugin is an sdk.Learner and sdk.Explainer.
type Plugin[F Features] struct{ Method Method[F] }

// Describe implements sdk.Plugin. The library is not in the program, so its version is part of the plugin's.
func (p Plugin[F]) Describe() sdk.Description {
	d := p.Method.Describe()
	d.Version, d.Devices = d.Version+"+xgboost."+xgb.Version(), []string{sdk.DeviceCPU}
	if xgb.HasCUDA() {
		d.Devices = append(d.Devices, sdk.DeviceCUDA)
	}
	return d
}

// Plan implements sdk.Plugin.
func (p Plugin[F]) Plan(_ context.Context, encoded json.RawMessage, device string) (sdk.Plan, error) {
	params, err := sdk.Decode[Params](encoded)
	if err != nil {
		return sdk.Plan{}, err
	}
	plan := reports.Plan(params.Abstract)
	plan.Device, plan.Precision = sdk.DeviceCPU, "float32"
	if device != sdk.DeviceCPU && xgb.HasCUDA() {
		plan.Device = sdk.DeviceCUDA
	} else if device == sdk.DeviceCUDA {
		return plan, errors.New("CUDA was requested, but XGBoost sees no NVIDIA GPU; use --device cpu, or check nvidia-smi and run make again")
	}
	plan.Outside, err = p.Method.Outside(encoded)
	return plan, err
}
