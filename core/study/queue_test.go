package study_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/study"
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
		for _, name := range []string{"slow", "skipped", "bad", "good", "slow"} {
			s := spec()
			s.Name = name
			_, err := queue.Submit(s)
			require.NoError(t, err)
		}
		require.NoError(t, queue.Cancel(2))
		assert.Equal(t, []study.State{study.Running, study.Cancelled, study.Queued, study.Queued, study.Queued}, states())
		assert.Equal(t, "training", queue.Jobs()[0].Progress.Stage)

		require.NoError(t, queue.Cancel(1))
		assert.Equal(t, []study.State{study.Cancelled, study.Cancelled, study.Failed, study.Done, study.Running}, states())
		assert.Equal(t, "crashed", queue.Jobs()[2].Error)
		assert.Equal(t, []string{"hello"}, queue.Jobs()[2].Log)

		queue.Close()
		assert.Equal(t, study.Cancelled, queue.Jobs()[4].State)
		assert.Equal(t, []string{"slow", "bad", "good", "slow"}, started)
	})
}
