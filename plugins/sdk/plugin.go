// Package sdk is what a plugin author imports. Implement Plugin, and Learner
// if the plugin trains and Explainer if it can account for a score, then call
// Serve from main.
//
// The host owns time. It chooses the samples, computes their targets and turns
// scores into a factor, so a plugin sees no price and no future.
package sdk

import (
	"context"
	"encoding/json"
	"errors"
)

// Plugin turns text into scores.
type Plugin interface {
	// Describe names the plugin and its parameters. It must be quick.
	Describe() Description
	// Plan says what the plugin needs for these parameters. It is called before
	// anything is stored, so it is the place to fetch models and to refuse a
	// missing file or device. device is DeviceAuto, DeviceCPU or DeviceCUDA.
	Plan(ctx context.Context, params json.RawMessage, device string) (Plan, error)
	// Score returns one Score for each sample, in order. A score may depend on
	// the other samples of the job by rounding alone.
	Score(ctx context.Context, job ScoreJob) ([]Score, error)
}

// Learner is a Plugin that trains. Fit is called when the plan has a target.
type Learner interface {
	Plugin
	// Fit writes into job.Artifact all that Score will need.
	Fit(ctx context.Context, job FitJob) ([]Finding, error)
}

// ErrUnfit is what Fit wraps to say that this fold's data is too poor to learn from.
// The host then skips the fold, or passes over a sweep's setting, and goes on.
var ErrUnfit = errors.New("too little to train on")

// The devices that a user may ask for.
const (
	DeviceAuto = "auto"
	DeviceCPU  = "cpu"
	DeviceCUDA = "cuda"
)

// Description is what the host shows of a plugin.
type Description struct {
	Name    string   `json:"name"`
	Version string   `json:"version"`
	Summary string   `json:"summary"`
	Devices []string `json:"devices"` // those usable on this machine
	// Schema is a JSON Schema of the parameters, with defaults; see SchemaOf.
	Schema  json.RawMessage `json:"schema"`
	Presets []Preset        `json:"presets"`
	// Explains says that the plugin is an Explainer. Serve fills it in.
	Explains bool `json:"explains"`
	// Methods lists an Explainer's ways to explain, if it has several or they have options. Serve adds LIME to every plugin's.
	Methods []Method `json:"methods"`
	// Embeds says that Score heeds ScoreJob.Embed.
	Embeds bool `json:"embeds"`
}

// Preset is a named set of parameters, such as a paper's.
type Preset struct {
	Name    string          `json:"name"`
	Summary string          `json:"summary"`
	Params  json.RawMessage `json:"params"` // only those that differ from the defaults
}
