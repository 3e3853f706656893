// Package queue_test tests the stored queue with a plugin that can be held in mid-run.
package queue_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/service"
	"tidings/core/host"
	"tidings/core/study"
	"tidings/core/synth"
	"tidings/plugins/sdk"
)

// TestMain turns the test binary into a plugin when a host starts it.
func TestMain(m *testing.M) {
	if os.Getenv(sdk.Handshake().MagicCookieKey) != "" {
		sdk.Serve(&stalling{})
		return
	}
	os.Exit(m.Run())
}

// stalling never finishes its third fit. It reports its own priority, and refuses an outline.
type stalling struct{ fits int }

func (*stalling) Describe() sdk.Description {
	return sdk.Description{Name: "stalling", Version: "1", Schema: sdk.SchemaOf(struct{}{})}
}

func (*stalling) Plan(ctx context.Context, _ json.RawMessage, _ string) (sdk.Plan, error) {
	if sdk.IsOutline(ctx) {
		return sdk.Plan{}, errors.New("asked for an outline")
	}
	return sdk.Plan{Fields: []sdk.Field{sdk.Title}, Target: sdk.Target{Kind: sdk.ReturnTarget}}, nil
}

func (p *stalling) Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	if p.fits++; p.fits == 3 {
		job.Report(sdk.Progress{Stage: "stalled", Metrics: map[string]float64{"priority": priority()}})
		<-ctx.Done()
	}
	return nil, ctx.Err()
}

func (*stalling) Score(_ context.Context, job sdk.ScoreJob) (scores []sdk.Score, _ error) {
	for _, sample := range job.Samples {
		scores = append(scores, sdk.Score{Value: float64(len(job.Documents[sample.Items[0].Document].Title))})
	}
	return scores, nil
}

// priority is Linux's 20 - nice.
func priority() float64 {
	value, _ := syscall.Getpriority(syscall.PRIO_PROCESS, 0)
	return float64(value)
}

type program struct {
	*service.Service
	t *testing.T
}

func open(t *testing.T, dir string) program {
	plugins := t.TempDir()
	self, err := os.Executable()
	require.NoError(t, err)
	require.NoError(t, os.Symlink(self, filepath.Join(plugins, "tidings-plugin-stalling")))
	s, err := service.Open(t.Context(), dir, host.Host{Dirs: []string{plugins}})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return program{s, t}
}

// generated has four folds of the spec.
func generated(t *testing.T) (program, string) {
	dir, config := t.TempDir(), synth.Demo()
	p := open(t, dir)
	config.Stocks, config.Days = 30, 120
	require.NoError(t, p.Generate(t.Context(), config))
	return p, dir
}

func spec(name string) study.Spec {
	return study.Spec{Model: study.Model{Plugin: "stalling"}, Name: name, Texts: service.DemoTexts, TrainMonths: 2, TestMonths: 1}
}

func (p program) jobs() []study.Job {
	jobs, err := p.Jobs(p.t.Context())
	require.NoError(p.t, err)
	return jobs
}

// await returns a job once it has stalled or ended.
func (p program) await(job study.Job, err error) study.Job {
	p.t.Helper()
	require.NoError(p.t, err)
	for ; job.State.IsLive() && job.Progress.Stage != "stalled"; time.Sleep(5 * time.Millisecond) {
		jobs := p.jobs()
		job = jobs[slices.IndexFunc(jobs, func(j study.Job) bool { return j.ID == job.ID })]
	}
	return job
}

func TestAJobOutlivesItsProgramAndResumesFromItsFinishedFolds(t *testing.T) {
	ctx := t.Context()
	first, dir := generated(t)
	stalled := first.await(first.Submit(ctx, spec("mine")))
	require.Equal(t, study.Running, stalled.State, stalled.Error)
	assert.Equal(t, min(priority(), 15), stalled.Progress.Metrics["priority"], "a queued run yields")
	_, err := first.Submit(ctx, spec("next"))
	require.NoError(t, err)

	beside := open(t, dir)
	assert.Empty(t, beside.jobs(), "another program's live jobs are not offered")
	_, err = beside.Resume(ctx, stalled.ID)
	assert.ErrorContains(t, err, "has not ended")
	_, err = beside.Rename(ctx, service.Renaming{From: "other", To: "next"})
	assert.ErrorContains(t, err, `a run named "next" is in the queue`)
	_, err = beside.Delete(ctx, service.Deletion{Names: []string{"mine"}, Confirmed: true})
	assert.ErrorContains(t, err, `a run named "mine" is in the queue`)

	killed := t.TempDir() // the files as a kill would leave them
	require.NoError(t, os.CopyFS(killed, os.DirFS(dir)))
	require.NoError(t, first.Close())
	for _, dir := range []string{killed, dir} {
		later := open(t, dir)
		jobs := later.jobs()
		require.Len(t, jobs, 2)
		assert.Equal(t, []any{study.Interrupted, 2, study.Interrupted, 0}, []any{jobs[0].State, jobs[0].Fitted, jobs[1].State, jobs[1].Fitted})
		assert.Empty(t, later.Queue.Jobs(), "nothing starts by itself")

		done := later.await(later.Resume(ctx, jobs[0].ID))
		assert.Equal(t, []any{study.Done, 2, 2}, []any{done.State, done.Reused, done.Fitted}, done.Error)
		_, err = later.Resume(ctx, jobs[0].ID)
		assert.ErrorContains(t, err, "already")
		require.NoError(t, later.Dismiss(ctx, jobs[1].ID))
		assert.Empty(t, open(t, dir).jobs())
	}
}

func TestACancelledStudyResumesAndEndsInItsBlend(t *testing.T) {
	p, _ := generated(t)
	const file = "[[run]]\nname = 'a'\nplugin = 'stalling'\n[[run]]\nname = 'b'\nplugin = 'stalling'\nwindow = 5\n[[blend]]\nname = 'both'\nfactors = ['a', 'b']"
	request := service.StudyRequest{File: service.StudyFile{Name: "mine.toml", Content: file}, Name: "x", Texts: service.DemoTexts, TrainMonths: 2, TestMonths: 1}
	stalled := p.await(p.SubmitStudy(t.Context(), request))
	assert.Equal(t, "x-a", stalled.Progress.Run)
	assert.InDelta(t, 2.5/8, stalled.Share, 0.5/8+1e-9, "in the third of eight folds")
	require.NoError(t, p.Queue.Cancel(stalled.ID))

	done := p.await(p.Resume(t.Context(), stalled.ID))
	assert.Equal(t, []any{study.Done, 2 + 4, 2}, []any{done.State, done.Reused, done.Fitted}, done.Error)
	assert.Len(t, p.jobs(), 1)
	history, err := p.History(t.Context())
	require.NoError(t, err)
	assert.Equal(t, &study.BlendSpec{Name: "x", Factors: []string{"x-a", "x-b"}, Weights: []float64{1, 1}}, history[2].Blend)
}

func TestAPluginIsToldWhenOnlyTheFoldsAreDrawn(t *testing.T) {
	_, err := open(t, t.TempDir()).Outline(t.Context(), spec("mine"))
	assert.ErrorContains(t, err, "asked for an outline")
}
