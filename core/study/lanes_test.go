package study_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/study"
	"tidings/plugins/sdk"
)

// gated is a spy whose fits call before first.
type gated struct {
	*spy
	before func(context.Context, sdk.FitJob) error
}

func (g gated) Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	if err := g.before(ctx, job); err != nil {
		return nil, err
	}
	job.Report(sdk.Progress{Stage: "learning"})
	return g.spy.Fit(ctx, job)
}

// inLanes returns a runner with four lanes, and counts the processes that it starts and ends beside its first.
func (l lab) inLanes(before func(context.Context, sdk.FitJob) error) (runner study.Runner, started, ended *atomic.Int32) {
	cores := runtime.GOMAXPROCS(4)
	l.Cleanup(func() { runtime.GOMAXPROCS(cores) })
	process := func() study.Plugin {
		plugin := learner(sdk.ReturnTarget, sdk.Shape{Days: 3})
		plugin.plan.OneCore = true
		return gated{plugin, before}
	}
	runner, started, ended = l.runner(process()), new(atomic.Int32), new(atomic.Int32)
	runner.Another = func(context.Context) (study.Plugin, func(), error) {
		started.Add(1)
		return process(), func() { ended.Add(1) }, nil
	}
	return runner, started, ended
}

func TestFoldsSideBySideGiveWhatFoldsInTurnGive(t *testing.T) {
	w, s := newWorld(4, "2021-01-01", "2021-09-20"), spec()
	s.Seeds = []int64{1, 2}
	want, values := newLab(t, w).run(learner(sdk.ReturnTarget, sdk.Shape{Days: 3}), s)

	l := newLab(t, w)
	var arrived atomic.Int32
	var together sync.WaitGroup
	together.Add(4)
	runner, started, ended := l.inLanes(func(context.Context, sdk.FitJob) error {
		if arrived.Add(1) <= 4 { // none goes on until four are fitting
			together.Done()
			together.Wait()
		}
		return nil
	})
	var learning [][2]int
	runner.Report = func(p study.Progress) {
		if p.Stage == "learning" {
			learning = append(learning, [2]int{p.Fold, p.Fitted})
		}
	}
	got, err := runner.Run(t.Context(), s)
	require.NoError(t, err)
	_, stored, err := l.workspace.Factor(t.Context(), "spy")
	require.NoError(t, err)
	assert.Equal(t, fmt.Sprint(values), fmt.Sprint(stored))
	for i := range want.Schedule {
		want.Schedule[i].Seconds = got.Schedule[i].Seconds
	}
	assert.Equal(t, []any{want.Schedule, want.LeftOut, want.Scored}, []any{got.Schedule, got.LeftOut, got.Scored})
	require.Len(t, learning, 12)
	for i, heard := range learning {
		assert.Equal(t, [2]int{i/2 + 1, i}, heard)
	}

	_, err = runner.Run(t.Context(), s)
	require.NoError(t, err)
	assert.Equal(t, []int32{3, 3}, []int32{started.Load(), ended.Load()}, "the repeat needs no more processes")
}

func TestAFailedFoldEndsTheLaterOnesAndKeepsTheEarlier(t *testing.T) {
	l := newLab(t, newWorld(4, "2021-01-01", "2021-09-20"))
	runner, started, ended := l.inLanes(func(ctx context.Context, job sdk.FitJob) error {
		switch first := slices.MinFunc(job.Train, func(a, b sdk.Example) int { return a.Day - b.Day }).Day; {
		case first < int(day("2021-02-01")):
			return nil
		case first < int(day("2021-03-01")):
			return errors.New("out of memory")
		}
		<-ctx.Done()
		return ctx.Err()
	})
	_, err := runner.Run(t.Context(), spec())
	require.EqualError(t, err, "fold 2 of 6: out of memory")
	assert.Equal(t, started.Load(), ended.Load())
	record, _ := l.run(learner(sdk.ReturnTarget, sdk.Shape{Days: 3}), spec())
	assert.Equal(t, 1, record.Reused)
}
