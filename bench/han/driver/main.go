// Command driver has a plugin fit and score a benchmark's own samples, over the host's wire,
// and prints the Outcome of bench/han/jobs.py. It finds the plugin as the host does.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"os"
	"slices"
	"syscall"
	"time"

	"tidings/core/host"
	"tidings/plugins/sdk"
)

type outcome struct {
	Up             []*float64 `json:"up"`
	ValidationLoss float64    `json:"validation_loss"`
	EpochSeconds   float64    `json:"epoch_seconds"`
	ScoringSeconds float64    `json:"scoring_seconds"`
	PeakMegabytes  float64    `json:"peak_megabytes"`
}

func main() {
	path, params := flag.String("job", "", "the samples"), flag.String("params", "{}", "parameters, as JSON")
	seed, artifact := flag.Int64("seed", 1, "the fit's seed"), flag.String("out", "", "an empty folder for the model")
	name := flag.String("plugin", "han", "han or rpnn")
	flag.Parse()
	result, err := run(context.Background(), *name, *path, *params, *artifact, *seed)
	if err == nil {
		result.PeakMegabytes, err = pluginPeak()
	}
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(result)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, name, path, overrides, artifact string, seed int64) (result outcome, err error) {
	plugin, err := host.Default().Start(ctx, name, func(line string) { log.Print(line) })
	if err != nil {
		return result, err
	}
	defer plugin.Close()
	w, err := readWorkload(path) // only now, since a child's peak memory starts at its parent's size
	if err != nil {
		return result, err
	}
	job := sdk.Job{Device: sdk.DeviceAuto, Artifact: artifact} // without a cache, so that scoring finds its words anew
	if job.Params, err = withDefaults(plugin.Description(), overrides); err != nil {
		return result, err
	}
	fits := 1
	if slices.Contains(plugin.Description().Devices, sdk.DeviceCUDA) {
		fits = 2 // the first starts CUDA, which a run does once for all its folds, and which the peer is spared too
	}
	for range fits {
		if err := result.fit(ctx, plugin, job, w, seed); err != nil {
			return result, err
		}
	}
	err = result.score(ctx, plugin, job, w)
	return result, err
}

// fit counts as training all that follows the word vectors: batching, validation, findings and saving too.
func (o *outcome) fit(ctx context.Context, plugin *host.Process, job sdk.Job, w workload, seed int64) error {
	p, start := w.newPacker(), time.Now()
	training, validation := p.pack(w.Train), p.pack(w.Validation)
	var last sdk.Progress
	job.Documents, job.Report = p.documents, func(progress sdk.Progress) {
		if last = progress; progress.Stage != "training" {
			start = time.Now()
		}
	}
	findings, err := plugin.Fit(ctx, sdk.FitJob{
		Job: job, Seed: seed, Train: training, Validation: validation,
		Classes: []sdk.Class{{Name: "down", Value: -1}, {Name: "up", Value: 1}},
	})
	if err != nil {
		return err
	}
	var settings struct{ Epochs float64 }
	err = json.Unmarshal(job.Params, &settings)
	o.EpochSeconds = time.Since(start).Seconds() / (settings.Epochs * float64(last.Done) / float64(last.Total))
	o.ValidationLoss = slices.Min(findings[0].Columns[1].Values) // the loss curve
	return err
}

// score times the whole call, from raw text.
func (o *outcome) score(ctx context.Context, plugin *host.Process, job sdk.Job, w workload) error {
	p := w.newPacker()
	var samples []sdk.Sample
	for _, example := range p.pack(w.Test) {
		samples = append(samples, example.Sample)
	}
	job.Documents, job.Report = p.documents, func(sdk.Progress) {}
	start := time.Now()
	scores, err := plugin.Score(ctx, sdk.ScoreJob{Job: job, Samples: samples})
	o.ScoringSeconds, o.Up = time.Since(start).Seconds(), make([]*float64, len(scores))
	for i, score := range scores {
		if !score.Abstain {
			o.Up[i] = &score.Probabilities[1]
		}
	}
	return err
}

// pluginPeak returns the most resident memory, in megabytes, of the plugin that has ended.
func pluginPeak() (float64, error) {
	var usage syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage)
	return float64(usage.Maxrss) * 1024 / 1e6, err
}
