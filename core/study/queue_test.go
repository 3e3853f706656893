package study_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/gpu"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

func TestJobsRunOneAtATimeAndOneFailureOrCancellationSparesTheRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started []string
		queue := study.NewQueue(func(ctx context.Context, s study.Spec, observer study.Observer) (study.Record, error) {
			started = append(started, s.Name)
			observer.Log("hello")
			switch s.Name {
			case "slow":
				observer.Progress(study.Progress{Stage: "training"})
				<-ctx.Done()
				return study.Record{}, ctx.Err()
			case "bad":
				return study.Record{}, errors.New("crashed")
			}
			return study.Record{Name: s.Name}, nil
		})
		states := func() (list []study.State) {
			synctest.Wait()
			for _, job := range queue.Jobs() {
				list = append(list, job.State)
			}
			return list
		}
		for i, name := range []string{"slow", "skipped", "bad", "good", "slow"} {
			queue.Add(i+1, study.Task{}, queue.RunOf(study.Spec{Name: name}), func(study.Job) {})
		}
		require.NoError(t, queue.Cancel(2))
		assert.Equal(t, []study.State{study.Running, study.Cancelled, study.Queued, study.Queued, study.Queued}, states())
		assert.Equal(t, "training", queue.Jobs()[0].Progress.Stage)

		require.NoError(t, queue.Cancel(1))
		assert.Equal(t, []study.State{study.Cancelled, study.Cancelled, study.Failed, study.Done, study.Running}, states())
		assert.Equal(t, "crashed", queue.Jobs()[2].Error)
		assert.Equal(t, []string{"hello"}, queue.Jobs()[2].Log)

		queue.Close()
		assert.Equal(t, study.Interrupted, queue.Jobs()[4].State)
		assert.Equal(t, []string{"slow", "bad", "good", "slow"}, started)
	})
}

// watch queues a job that runs until the test ends, and returns its observer.
func watch(t *testing.T) (*study.Queue, func(study.Progress)) {
	queue, observers := study.NewQueue(nil), make(chan study.Observer)
	t.Cleanup(queue.Close)
	queue.Add(1, study.Task{}, func(ctx context.Context, observer study.Observer) error {
		observers <- observer
		<-ctx.Done()
		return ctx.Err()
	}, func(study.Job) {})
	return queue, (<-observers).Progress
}

func TestTimeLeftGoesByTheFoldsThatTrainedAndNotByThoseReused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue, report := watch(t)
		after := func(seconds time.Duration, p study.Progress) study.Job {
			time.Sleep(seconds * time.Second)
			p.Steps, p.Device, p.Reused = 6, "cpu", 1
			report(p)
			return queue.Jobs()[0]
		}
		training := func(step, fitted, done int) study.Progress {
			return study.Progress{Step: step, Fitted: fitted, Stage: "training", Done: done, Total: 100, Metrics: map[string]float64{"loss": 1}}
		}
		after(0, study.Progress{Step: 1, Stage: "reusing"})
		assert.Nil(t, after(1, training(2, 0, 0)).Left, "a reused fold says nothing of training")
		assert.Equal(t, &study.TimeLeft{Seconds: 60 + 4*80, Rough: true}, after(20, training(2, 0, 25)).Left)

		assert.Equal(t, &study.TimeLeft{Seconds: 4 * 30}, after(10, study.Progress{Step: 2, Fitted: 1, Stage: "scoring"}).Left, "it stopped early, after 30 s")
		assert.Equal(t, &study.TimeLeft{Seconds: 4 * 30}, after(0, training(3, 1, 0)).Left)
		after(20, study.Progress{Step: 3, Fitted: 2, Stage: "scoring"})
		after(0, training(4, 2, 0))
		job := after(5, training(4, 2, 1))
		assert.Equal(t, &study.TimeLeft{Seconds: 15 + 2*20}, job.Left, "the first fold, which fills caches, no longer counts")
		assert.InDelta(t, 3.25/6, job.Share, 1e-9)
		assert.Equal(t, []int{2, 1}, []int{job.Fitted, job.Reused})
	})
}

func TestTimeLeftCountsFoldsSideBySideAsRounds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue, report := watch(t)
		after := func(seconds time.Duration, step, done int) *study.TimeLeft {
			time.Sleep(seconds * time.Second)
			report(study.Progress{Step: step, Steps: 9, Lanes: 3, Fitted: step - 1 + done/100, Stage: "training", Done: done, Total: 100, Metrics: map[string]float64{"loss": 1}})
			return queue.Jobs()[0].Left
		}
		after(0, 1, 0)
		assert.Equal(t, &study.TimeLeft{Seconds: 30 + 2*60, Rough: true}, after(30, 1, 50))
		after(30, 1, 100)
		for step := 2; step <= 3; step++ {
			after(0, step, 0)
			after(0, step, 100)
		}
		assert.Equal(t, &study.TimeLeft{Seconds: 2 * 60}, after(0, 4, 0))
	})
}

func TestALongFitsCurveStaysSmallAndKeepsItsMeanAndEveryCheck(t *testing.T) {
	queue, report := watch(t)
	const steps = 1600
	for step := 1; step <= steps; step++ {
		metrics := map[string]float64{"loss": float64(step)}
		if step >= 400 {
			metrics["validation_loss"] = float64(step / 400)
		}
		report(study.Progress{Fold: 1, Done: step, Metrics: metrics})
	}
	report(study.Progress{Fold: 1, Fitted: 1, Done: 1, Metrics: map[string]float64{"validation_loss": 9}})
	report(study.Progress{Fold: 2, Fitted: 2, Done: 1, Metrics: map[string]float64{"loss": 9}})
	curves, err := queue.Losses(1)
	require.NoError(t, err)
	require.Len(t, curves, 3)
	assert.Equal(t, []int{1, 2, 1}, []int{curves[0].Fit, curves[1].Fit, curves[2].Fit})
	require.Len(t, curves[0].Points, 200)
	checks := map[float64]int{}
	for i, point := range curves[0].Points {
		assert.Equal(t, 8*(i+1), point.Step)
		assert.InDelta(t, float64(point.Step)-3.5, point.Training, 1e-9)
		if !math.IsNaN(point.Validation) && checks[point.Validation] == 0 {
			checks[point.Validation] = point.Step
		}
	}
	assert.Equal(t, map[float64]int{1: 400, 2: 800, 3: 1200, 4: 1600}, checks)
}

func TestGPUMemoryIsReadOnlyForAJobOnAGPUAndNotByListingJobs(t *testing.T) {
	dir := t.TempDir()
	script := "#!/bin/sh\necho \"$@\" >>\"$0.calls\"\nprintf '0, 1234, 81559\\n1, [N/A], [N/A]\\n2, 0, 24564\\r\\n'\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "nvidia-smi"), []byte(script), 0o755))
	t.Setenv("PATH", dir)
	synctest.Test(t, func(t *testing.T) {
		queue, report := watch(t)
		callsAfter := func(device string) []string {
			report(study.Progress{Device: device})
			for range 50 {
				time.Sleep(100 * time.Millisecond)
				queue.Jobs()
			}
			calls, _ := os.ReadFile(filepath.Join(dir, "nvidia-smi.calls"))
			return strings.FieldsFunc(string(calls), func(r rune) bool { return r == '\n' })
		}
		assert.Empty(t, callsAfter("cpu"))
		calls := callsAfter("cuda")
		require.Len(t, calls, 3, "at 0, 2 and 4 s")
		assert.Equal(t, "--query-gpu=index,memory.used,memory.total --format=csv,noheader,nounits", calls[0])
		assert.Equal(t, []gpu.Memory{{Index: 0, UsedMiB: 1234, TotalMiB: 81559}, {Index: 2, UsedMiB: 0, TotalMiB: 24564}}, queue.Jobs()[0].GPUs)
	})
}

// teller reports a loss in each fit.
type teller struct{ *spy }

func (p teller) Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	job.Report(sdk.Progress{Stage: "training", Done: 1, Total: 1, Metrics: map[string]float64{"validation_loss": 0.5}})
	return p.spy.Fit(ctx, job)
}

func TestTheLossesOfAFoldThatLearnsFromALockedPeriodAreWithheld(t *testing.T) {
	l := newLab(t, newWorld(1, "2021-01-01", "2021-07-20"))
	_, err := l.workspace.Lock(t.Context(), day("2021-05-01"))
	require.NoError(t, err)
	runner, shown := l.runner(teller{learner(sdk.ReturnTarget, sdk.Shape{})}), []bool{}
	runner.Report = func(p study.Progress) {
		if p.Stage == "training" {
			shown = append(shown, len(p.Metrics) > 0)
		}
	}
	_, err = runner.Run(t.Context(), spec())
	require.NoError(t, err)
	assert.Equal(t, []bool{true, true, false, false}, shown, "the cut-offs are the first of April, May, June and July")
}

func TestASweepsStepsCountEachFoldAndTrialOnce(t *testing.T) {
	l, s := newLab(t, newWorld(1, "2021-01-01", "2021-06-20")), spec()
	s.Grid = study.Grid{"depth": {"1", "2"}}
	runner, steps := l.runner(learner(sdk.ReturnTarget, sdk.Shape{})), []int{}
	runner.Report = func(p study.Progress) {
		if strings.Contains(p.Stage, "fitting") {
			steps = append(steps, p.Step)
			assert.Equal(t, 12, p.Steps, "two settings, each with three folds and three trials")
		}
	}
	_, err := runner.Run(t.Context(), s)
	require.NoError(t, err)
	assert.Equal(t, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, steps)
}
