package host_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/host"
	"tidings/plugins/sdk"
)

// TestMain turns the test binary into a plugin when a host starts it.
func TestMain(m *testing.M) {
	if os.Getenv(sdk.Handshake().MagicCookieKey) != "" {
		sdk.Serve(puppet("puppet"), puppet("alias"))
		return
	}
	os.Exit(m.Run())
}

// puppet does what its job's parameters say.
type puppet string

func (p puppet) Describe() sdk.Description {
	return sdk.Description{Name: string(p), Version: "1", Schema: sdk.SchemaOf(struct{}{})}
}

func fullPlan() sdk.Plan {
	return sdk.Plan{
		Fields: []sdk.Field{sdk.Title, sdk.Label}, DropTitlesWith: []string{"涨"}, Shape: sdk.Shape{Days: 10, PerDay: 5},
		Target: sdk.Target{Kind: sdk.ReturnTarget, Horizon: 3, Cuts: []float64{-0.0041, 0.0087}}, Trade: sdk.SameClose,
		Aggregation: sdk.Aggregation{Kind: sdk.Mean, Days: 90}, Device: "cuda", Precision: "bfloat16",
		Outside: []sdk.Resource{{Kind: "lexicon", Name: "mine", Files: []string{"a"}, Date: "2020-01-01"}},
	}
}

func (puppet) Plan(context.Context, json.RawMessage, string) (sdk.Plan, error) {
	return fullPlan(), nil
}

// Fit returns its own job as a finding.
func (puppet) Fit(_ context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	job.Report(sdk.Progress{Stage: "training", Done: 1, Total: 2, Metrics: map[string]float64{"loss": 0.5}})
	job.Report = nil
	return []sdk.Finding{{Title: fmt.Sprintf("%+v", job), Chart: "bars", Labels: []string{"row"}, Columns: []sdk.Column{{Name: "c", Values: []float64{1}}}}}, nil
}

func (puppet) Score(_ context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	fmt.Fprintln(os.Stderr, "last words")
	switch string(job.Params) {
	case "refuse":
		return nil, errors.New("no such model")
	case "panic":
		panic("out of cheese")
	case "exit":
		os.Exit(3)
	case "hang":
		job.Report(sdk.Progress{Done: os.Getpid()})
		time.Sleep(time.Hour)
	case "compute":
		for began := time.Now(); time.Since(began) < 2*patience; {
			runtime.Gosched()
		}
	case "wait and report":
		for began := time.Now(); time.Since(began) < 2*patience; time.Sleep(patience / 50) {
			job.Report(sdk.Progress{})
		}
	}
	scores := make([]sdk.Score, len(job.Samples))
	for i, sample := range job.Samples {
		scores[i] = sdk.Score{Value: float64(len(job.Documents[sample.Items[0].Document].Body)), Abstain: i%2 == 1}
	}
	return scores, nil
}

func puppetHost(t *testing.T) host.Host {
	t.Helper()
	dir := t.TempDir()
	self, err := os.Executable()
	require.NoError(t, err)
	require.NoError(t, os.Symlink(self, filepath.Join(dir, "tidings-plugin-puppet")))
	return host.Host{Dirs: []string{filepath.Join(dir, "absent"), dir}}
}

func start(ctx context.Context, t *testing.T, log func(string)) *host.Process {
	t.Helper()
	process, err := puppetHost(t).Start(ctx, "puppet", log)
	require.NoError(t, err)
	t.Cleanup(process.Close)
	return process
}

func ignore(string) {}

func TestEveryNameIsFoundAndABrokenPluginHidesNoOther(t *testing.T) {
	h := puppetHost(t)
	script := "#!/bin/sh\necho 'libtorch.so: cannot open shared object file' >&2\nexit 127\n"
	require.NoError(t, os.WriteFile(filepath.Join(h.Dirs[1], "tidings-plugin-broken"), []byte(script), 0o700))
	listings := h.List(t.Context())
	require.Len(t, listings, 3)
	assert.Equal(t, []string{"alias", "broken", "puppet"}, []string{listings[0].Name, listings[1].Name, listings[2].Name})
	assert.Contains(t, listings[1].Problem, "libtorch.so: cannot open")

	process, err := h.Start(t.Context(), "alias", ignore)
	require.NoError(t, err)
	defer process.Close()
	assert.Equal(t, "alias", process.Description().Name)
	_, err = h.Start(t.Context(), "../puppet", ignore)
	assert.ErrorContains(t, err, "choose from: alias, broken, puppet")
}

func TestPlansJobsProgressAndFindingsCrossTheWireWhole(t *testing.T) {
	process := start(t.Context(), t, ignore)
	plan, err := process.Plan(t.Context(), nil, sdk.DeviceAuto)
	require.NoError(t, err)
	assert.Equal(t, fullPlan(), plan)

	example := sdk.Example{Sample: sdk.Sample{Items: []sdk.Item{{Document: 1, DaysAgo: 9}, {}}}, Day: 18000, Target: -0.03, Class: 1}
	job := sdk.FitJob{
		Job:  sdk.Job{Params: []byte("{}"), Device: "cpu", Artifact: "a", Cache: "c", Documents: []sdk.Document{{Title: "标题"}, {Body: "b", Source: "s", Label: -1}}},
		Seed: 7, Classes: []sdk.Class{{Name: "down", Value: -1}}, Train: []sdk.Example{example, example}, Validation: []sdk.Example{example},
	}
	want := sdk.Finding{Title: fmt.Sprintf("%+v", job), Chart: "bars", Labels: []string{"row"}, Columns: []sdk.Column{{Name: "c", Values: []float64{1}}}}
	var progress []sdk.Progress
	job.Report = func(p sdk.Progress) { progress = append(progress, p) }
	findings, err := process.Fit(t.Context(), job)
	require.NoError(t, err)
	assert.Equal(t, []sdk.Finding{want}, findings)
	assert.Equal(t, []sdk.Progress{{Stage: "training", Done: 1, Total: 2, Metrics: map[string]float64{"loss": 0.5}}}, progress)
}

func TestAJobFarOverGRPCsMessageLimitGoesThrough(t *testing.T) {
	var job sdk.ScoreJob
	for i := range 12 {
		job.Documents = append(job.Documents, sdk.Document{Body: strings.Repeat("x", 900_000+i*100_000)})
		job.Samples = append(job.Samples, sdk.Sample{Items: []sdk.Item{{Document: i}}})
	}
	scores, err := start(t.Context(), t, ignore).Score(t.Context(), job)
	require.NoError(t, err)
	require.Len(t, scores, 12)
	assert.Equal(t, sdk.Score{Value: 2_000_000, Abstain: true}, scores[11])
}

func TestAPluginsOwnErrorAndLogReachTheUser(t *testing.T) {
	var mutex sync.Mutex
	var lines []string
	process := start(t.Context(), t, func(line string) {
		mutex.Lock()
		defer mutex.Unlock()
		lines = append(lines, line)
	})
	_, err := process.Score(t.Context(), sdk.ScoreJob{Job: sdk.Job{Params: []byte("refuse")}})
	assert.EqualError(t, err, "puppet: no such model")
	process.Close()
	assert.Equal(t, []string{"last words"}, lines)
}

func TestACrashIsReportedWithThePluginsLastOutput(t *testing.T) {
	for manner, want := range map[string]string{"panic": "panic: out of cheese", "exit": "exit status 3"} {
		_, err := start(t.Context(), t, ignore).Score(t.Context(), sdk.ScoreJob{Job: sdk.Job{Params: []byte(manner)}})
		assert.ErrorContains(t, err, "the plugin puppet crashed")
		assert.ErrorContains(t, err, "last words")
		assert.ErrorContains(t, err, want)
	}
}

func TestCancellingEndsAPluginThatDoesNotListen(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	process := start(ctx, t, ignore)
	pid := 0
	_, err := process.Score(ctx, sdk.ScoreJob{Job: sdk.Job{Params: []byte("hang"), Report: func(p sdk.Progress) {
		pid = p.Done
		cancel()
	}}})
	assert.ErrorIs(t, err, context.Canceled)
	process.Close()
	assert.ErrorIs(t, syscall.Kill(pid, 0), syscall.ESRCH, "process "+strconv.Itoa(pid))
}
