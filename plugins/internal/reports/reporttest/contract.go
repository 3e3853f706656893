// Package reporttest checks what every plugin that learns from reports promises.
package reporttest

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/tone/tonetest"
	"tidings/plugins/sdk"
)

// Titles returns titles that pair a subject with a verb. Profit that rises and cost that falls move
// the target by signal, beside a noise of deviation 1, so no word says anything alone.
func Titles(seed uint64, count int, signal float64) (c tonetest.Corpus) {
	random := rand.New(rand.NewPCG(seed, 0))
	subjects, verbs := []string{"利润", "成本"}, [][]string{{"增加", "上升"}, {"减少", "下降"}}
	for range count {
		subject, verb := random.IntN(2), random.IntN(2)
		opening := []string{"年报点评：", "公司点评：", "深度报告："}[random.IntN(3)]
		c.Titles = append(c.Titles, opening+subjects[subject]+[]string{"", "同比"}[random.IntN(2)]+verbs[verb][random.IntN(2)])
		c.Targets = append(c.Targets, signal*float64(1-2*(subject^verb))+random.NormFloat64())
	}
	return c
}

// Job is the fit of a corpus on the plugin's own choice of device.
func Job(t *testing.T, plugin tonetest.Plugin, c tonetest.Corpus, params tonetest.Params) sdk.FitJob {
	job := c.Job(t, plugin, params)
	plan, err := plugin.Plan(t.Context(), job.Params, sdk.DeviceAuto)
	require.NoError(t, err)
	job.Device = plan.Device
	return job
}

// Contract runs the checks under both objectives. params make a fit quick.
func Contract(t *testing.T, plugin tonetest.Plugin, params tonetest.Params) {
	for _, objective := range []string{"regression", "classification"} {
		params["objective"] = objective
		job := Job(t, plugin, Titles(1, 1200, 1), params)
		findings := tonetest.Fit(t, plugin, job)
		t.Run(objective+"/ProfitIsToldFromCost", func(t *testing.T) {
			assert.Empty(t, findings["Texts and evidence"].Warning)
			scores := tonetest.Values(t, plugin, job, "公司点评：利润增加", "公司点评：成本同比下降", "公司点评：成本增加", "公司点评：利润减少")
			assert.Greater(t, slices.Min(scores[:2]), 0.4)
			assert.Less(t, slices.Max(scores[2:]), -0.4)
		})
		t.Run(objective+"/ContributionsAddUpOnTheRightCharacters", func(t *testing.T) { contributions(t, plugin, job) })
		t.Run(objective+"/NoiseIsDoubted", func(t *testing.T) {
			noise := Job(t, plugin, Titles(2, 600, 0), params)
			assert.Contains(t, tonetest.Fit(t, plugin, noise)["Texts and evidence"].Warning, "may be noise")
		})
	}
	t.Run("AFitRepeatsAndAScoreIgnoresItsNeighbours", func(t *testing.T) { repeats(t, plugin, params) })
	t.Run("UnreadableTextsAbstainAndCannotTrain", func(t *testing.T) { unreadable(t, plugin, params) })
}

func contributions(t *testing.T, plugin tonetest.Plugin, job sdk.FitJob) {
	const title = "📈𠮷 Q3，成本增加"
	explanations, err := plugin.Explain(t.Context(), sdk.ExplainJob{ScoreJob: tonetest.Scoring(job, title)})
	require.NoError(t, err)
	sum, marked := explanations[0].Base, ""
	for _, span := range explanations[0].Spans {
		sum, marked = sum+span.Weight, string([]rune(title)[span.Start:span.End])
		assert.Contains(t, "成本增加", marked)
	}
	assert.NotEmpty(t, marked)
	assert.Less(t, sum, explanations[0].Base)
	assert.InDelta(t, tonetest.Values(t, plugin, job, title)[0], sum, 1e-5)
}

func repeats(t *testing.T, plugin tonetest.Plugin, params tonetest.Params) {
	corpus := Titles(3, 400, 1)
	var scores [][]float64
	for range 2 {
		job := Job(t, plugin, corpus, params)
		job.Device = sdk.DeviceCPU
		tonetest.Fit(t, plugin, job)
		scores = append(scores, tonetest.Values(t, plugin, job, append(corpus.Titles[:20:20], strings.Join(corpus.Titles[:5], "，"))...))
		assert.InDeltaSlice(t, scores[0][7:8], tonetest.Values(t, plugin, job, corpus.Titles[7]), 1e-6)
	}
	assert.Equal(t, scores[0], scores[1])
}

func unreadable(t *testing.T, plugin tonetest.Plugin, params tonetest.Params) {
	corpus := Titles(4, 200, 1)
	job := Job(t, plugin, corpus, params)
	tonetest.Fit(t, plugin, job)
	scores, err := plugin.Score(t.Context(), tonetest.Scoring(job, "", "unseen words", "12.5%"))
	require.NoError(t, err)
	assert.Equal(t, slices.Repeat([]sdk.Score{{Abstain: true}}, 3), scores)

	files, _ := filepath.Glob(filepath.Join(job.Artifact, "*"))
	require.NotEmpty(t, files)
	require.NoError(t, os.Truncate(files[0], 40))
	_, err = plugin.Score(t.Context(), tonetest.Scoring(job, "利润增加"))
	require.ErrorContains(t, err, "damaged")

	clear(corpus.Titles)
	_, err = plugin.Fit(t.Context(), Job(t, plugin, corpus, params))
	assert.ErrorIs(t, err, sdk.ErrUnfit)
}
