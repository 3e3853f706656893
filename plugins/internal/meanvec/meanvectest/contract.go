// Package meanvectest checks what the plugins built on package meanvec promise.
package meanvectest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/reports/reporttest"
	"tidings/plugins/internal/tone/tonetest"
	"tidings/plugins/sdk"
)

// Contract fits titles whose class no straight line through their words can tell.
func Contract(t *testing.T, plugin sdk.Learner) {
	titles := []string{"公司点评：利润增加", "公司点评：成本下降", "公司点评：成本增加", "公司点评：利润减少", "unseen 12%"}
	var job sdk.FitJob
	fitted := func(signal float64) (scores []sdk.Score, warning string) {
		job = reporttest.Titles(1, 600, signal).Job(t, plugin, tonetest.Params{"width": 16})
		findings, err := plugin.Fit(t.Context(), job)
		require.NoError(t, err)
		scores, err = plugin.Score(t.Context(), tonetest.Scoring(job, titles...))
		require.NoError(t, err)
		return scores, findings[len(findings)-1].Warning
	}
	_, warning := fitted(0)
	assert.Contains(t, warning, "may be noise")

	scores, warning := fitted(2)
	assert.Empty(t, warning)
	for i, class := range []int{1, 1, 0, 0} {
		assert.Greater(t, scores[i].Probabilities[class], 0.7, titles[i])
		assert.InDelta(t, 2*scores[i].Probabilities[1]-1, scores[i].Value, 1e-9)
	}
	assert.True(t, scores[4].Abstain)
	again, _ := fitted(2)
	assert.Equal(t, scores, again)

	require.NoError(t, os.Truncate(filepath.Join(job.Artifact, "model.gob"), 900))
	_, err := plugin.Score(t.Context(), tonetest.Scoring(job, titles...))
	assert.ErrorContains(t, err, "damaged")
}
