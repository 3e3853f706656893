package plugintest

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"

	"tidings/core/host"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

// trial is what the checks of one plugin hand on to each other.
type trial struct {
	Tester
	path, dir string
	choice    study.Model
	doubt     string // a clause that qualifies the current check's success

	process *host.Process
	cache   string // the process's own

	plan    sdk.Plan
	fitJob  *sdk.FitJob // nil if the plugin does not train
	scoring sdk.ScoreJob
	scores  []sdk.Score // the first answers to scoring
}

// restart gives the trial a new process with an empty cache.
func (t *trial) restart(ctx context.Context) (err error) {
	t.stop()
	if t.cache, err = os.MkdirTemp(t.dir, "cache"); err != nil {
		return err
	}
	process, err := t.Host.StartAt(ctx, t.path, t.choice.Plugin, t.Log)
	if err == nil {
		t.process = process
	}
	return err
}

func (t *trial) stop() {
	if t.process != nil {
		t.process.Close()
	}
}

// ready points a job at the current process's cache.
func (t *trial) ready(job sdk.Job) sdk.Job {
	if job.Cache = t.cache; job.Report == nil {
		job.Report = func(sdk.Progress) {}
	}
	return job
}

// fit trains in one folder and, as the host does, moves the model to another, which it returns.
func (t *trial) fit(ctx context.Context, job sdk.FitJob) (artifact string, findings []sdk.Finding, err error) {
	if job.Artifact, err = os.MkdirTemp(t.dir, "fit"); err != nil {
		return "", nil, err
	}
	job.Job = t.ready(job.Job)
	if findings, err = t.process.Fit(ctx, job); err != nil {
		return "", nil, err
	}
	artifact = job.Artifact + "-kept"
	return artifact, findings, os.Rename(job.Artifact, artifact)
}

// score refuses answers that the host could not use.
func (t *trial) score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	job.Job = t.ready(job.Job)
	scores, err := t.process.Score(ctx, job)
	if err != nil {
		return nil, err
	}
	if len(scores) != len(job.Samples) {
		return nil, fmt.Errorf("it returned %d scores for %d samples", len(scores), len(job.Samples))
	}
	if i := slices.IndexFunc(scores, func(s sdk.Score) bool { return !s.Abstain && !finite(s.Value) }); i >= 0 {
		return nil, fmt.Errorf("%s scored %g", quote(job, i), scores[i].Value)
	}
	return scores, nil
}

// expect scores a job that holds the first job's samples at the given positions, and compares the answers with the first.
func (t *trial) expect(ctx context.Context, job sdk.ScoreJob, positions []int, when string) error {
	scores, err := t.score(ctx, job)
	if err != nil {
		return fmt.Errorf("%s: %w", when, err)
	}
	for i, at := range positions {
		if !same(scores[i], t.scores[at]) {
			return fmt.Errorf("%s scored %s at first, and %s %s", quote(job, i), spell(t.scores[at]), spell(scores[i]), when)
		}
	}
	return nil
}

// all lists the positions of the first job's samples.
func (t *trial) all() []int {
	positions := make([]int, len(t.scoring.Samples))
	for i := range positions {
		positions[i] = i
	}
	return positions
}

// pick returns a job of some of another's samples, with their documents alone.
func pick(job sdk.ScoreJob, positions []int) sdk.ScoreJob {
	picked, places := job, map[int]int{}
	picked.Documents, picked.Samples = nil, nil
	for _, at := range positions {
		items := slices.Clone(job.Samples[at].Items)
		for i, item := range items {
			if _, sent := places[item.Document]; !sent {
				places[item.Document] = len(picked.Documents)
				picked.Documents = append(picked.Documents, job.Documents[item.Document])
			}
			items[i].Document = places[item.Document]
		}
		picked.Samples = append(picked.Samples, sdk.Sample{Items: items})
	}
	return picked
}

// rounding is how far two scores of one sample may differ, as a share of the score if that is above 1.
const rounding = 1e-5

func same(a, b sdk.Score) bool {
	return a.Abstain == b.Abstain && (a.Abstain || math.Abs(a.Value-b.Value) <= rounding*max(1, math.Abs(b.Value)))
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

func spell(s sdk.Score) string {
	if s.Abstain {
		return "nothing"
	}
	return fmt.Sprintf("%.8g", s.Value)
}

// quote names a sample by the start of its latest text.
func quote(job sdk.ScoreJob, sample int) string {
	items := job.Samples[sample].Items
	return fmt.Sprintf("the text %.30q", job.Documents[items[len(items)-1].Document].Text())
}
