package study_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/study"
	"tidings/plugins/sdk"
)

func TestEachSeedsFactorIsTheOneThatItWouldMakeAlone(t *testing.T) {
	for _, s := range []study.Spec{spec(), gridSpec(study.Grid{"depth": {7}})} {
		l, plugin := newLab(t, half2021()), learner(sdk.ReturnTarget, sdk.Shape{})
		s.MaxTrain, s.Seeds = 60, []int64{4, 9} // the cap makes the seeds learn from different samples
		_, mean := l.run(plugin, s)
		for _, seed := range s.Seeds {
			alone := s
			alone.Name, alone.Seed, alone.Seeds = "alone", seed, nil
			_, want := l.run(plugin, alone)
			_, got, err := l.workspace.Factor(t.Context(), fmt.Sprint("spy/seed=", seed))
			require.NoError(t, err)
			assert.Equal(t, fmt.Sprint(want), fmt.Sprint(got))
			assert.NotEqual(t, fmt.Sprint(mean), fmt.Sprint(got))
		}
	}
}
