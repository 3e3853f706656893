package tonetest

import (
	"encoding/json"
	"maps"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/sdk"
)

// Contract checks what every such plugin promises, under each of some parameters.
func Contract(t *testing.T, plugin Plugin, variants map[string]Params) {
	corpus := Planted(1, 6000, 3, 1) // long enough to be summed in several blocks
	for variant, params := range variants {
		c := contract{plugin, params, corpus}
		for name, check := range map[string]func(*testing.T){
			"PlantedWordsAreRecovered":              c.plantedWords,
			"NothingIsFoundInNoise":                 c.noise,
			"ContributionsAddUpToTheScore":          c.contributions,
			"ScoresRepeatOnAnyCoresAndFromTheCache": c.repeats,
			"EmptyTextsTeachNothingAndAbstain":      c.emptyTexts,
			"AConstantTargetIsRefused":              c.constantTarget,
		} {
			t.Run(variant+"/"+name, check)
		}
	}
	t.Run("ThePaperPresetFitsAndTradesAsThePaperDoes", func(t *testing.T) {
		var preset Params
		require.NoError(t, json.Unmarshal(plugin.Describe().Presets[0].Params, &preset))
		job := corpus.Job(t, plugin, preset)
		plan, err := plugin.Plan(t.Context(), job.Params, sdk.DeviceAuto)
		require.NoError(t, err)
		assert.Equal(t, []any{sdk.Target{Kind: sdk.PublicationTarget}, sdk.SameClose, sdk.SameDay}, []any{plan.Target, plan.Trade, plan.Aggregation.Kind})
		assert.Subset(t, Fit(t, plugin, job)["Positive words"].Labels, Good())
	})
}

type contract struct {
	Plugin
	params Params
	corpus Corpus
}

func (c contract) fit(t *testing.T, corpus Corpus) (sdk.FitJob, map[string]sdk.Finding) {
	job := corpus.Job(t, c, c.params)
	return job, Fit(t, c, job)
}

func (c contract) plantedWords(t *testing.T) {
	job, findings := c.fit(t, c.corpus)
	assert.Empty(t, findings["Texts and evidence"].Note)
	assert.ElementsMatch(t, Good(), findings["Positive words"].Labels[:10])
	assert.ElementsMatch(t, Bad(), findings["Negative words"].Labels[:10])
	assert.Subset(t, findings["Word cloud"].Labels, slices.Concat(Good(), Bad()))

	scores, err := c.Score(t.Context(), Scoring(job, "公司中标，盈利增长 w1 w2 w3", "Downgrade: 公司违约并停产 w1 w2 w3"))
	require.NoError(t, err)
	assert.Positive(t, scores[0].Value)
	assert.Negative(t, scores[1].Value)
	assert.Greater(t, scores[0].Probabilities[1], 0.7)
	assert.Greater(t, scores[1].Probabilities[0], 0.7)
}

func (c contract) noise(t *testing.T) {
	for seed := range uint64(3) {
		noise := Planted(seed, 1200, 3, 0)
		_, findings := c.fit(t, noise)
		assert.Regexp(t, "may be noise|every score is 0", findings["Texts and evidence"].Note)
		if cloud, drawn := findings["Word cloud"]; drawn {
			assert.Contains(t, cloud.Note, "may be noise")
		}

		strict := Params{"evidence": 3}
		maps.Copy(strict, c.params)
		job := noise.Job(t, c, strict)
		findings = Fit(t, c, job)
		assert.NotContains(t, findings, "Word cloud")
		assert.Contains(t, findings["Texts and evidence"].Note, "every score is 0")
		assert.Equal(t, make([]float64, 50), Values(t, c, job, noise.Titles[:50]...))
	}
}

func (c contract) contributions(t *testing.T) {
	const title = "📈𠮷，盈利增长 BEATS w7，增长但亏损 unseen"
	job, _ := c.fit(t, c.corpus)
	titles := append([]string{title}, c.corpus.Titles[:50]...)
	explanations, err := c.Explain(t.Context(), sdk.ExplainJob{ScoreJob: Scoring(job, titles...)})
	require.NoError(t, err)
	for i, score := range Values(t, c, job, titles...) {
		sum := explanations[i].Base
		for _, span := range explanations[i].Spans {
			sum += span.Weight
		}
		assert.InDelta(t, score, sum, 1e-12)
		assert.Equal(t, score, explanations[i].Score.Value)
	}
	var raising, lowering []string
	for _, span := range explanations[0].Spans {
		switch word := string([]rune(title)[span.Start:span.End]); {
		case word == "w7":
		case span.Weight > 0:
			raising = append(raising, word)
		default:
			lowering = append(lowering, word)
		}
	}
	assert.Equal(t, [][]string{{"盈利", "增长", "BEATS", "增长"}, {"亏损"}}, [][]string{raising, lowering})

	_, err = c.Explain(t.Context(), sdk.ExplainJob{ScoreJob: Scoring(job, title), Method: "lime"})
	assert.ErrorContains(t, err, `no method "lime"`)
}

func (c contract) repeats(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	corpus, cache := c.corpus, t.TempDir()
	var scores [][]float64
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		job := corpus.Job(t, c, c.params)
		job.Cache = cache
		Fit(t, c, job)
		scores = append(scores, Values(t, c, job, corpus.Titles[:100]...))
		assert.Equal(t, scores[0][99:], Values(t, c, job, corpus.Titles[99]), "a score depends on its neighbours")
	}
	assert.Positive(t, slices.Max(scores[0]))
	assert.Equal(t, scores[0], scores[1])
}

func (c contract) emptyTexts(t *testing.T) {
	plain, _ := c.fit(t, c.corpus)
	padded := c.corpus.Job(t, c, c.params)
	for _, title := range []string{"", " \n", "12.5%！"} {
		padded.Documents = append(padded.Documents, sdk.Document{Title: title})
		padded.Train = append(slices.Clip(padded.Train), sdk.Example{Sample: sampleOf(len(padded.Documents) - 1), Target: 99, Class: 1})
	}
	Fit(t, c, padded)
	assert.Equal(t, Values(t, c, plain, c.corpus.Titles[:20]...), Values(t, c, padded, c.corpus.Titles[:20]...))

	scores, err := c.Score(t.Context(), Scoring(padded, "", "unseen words", "的"))
	require.NoError(t, err)
	assert.Equal(t, slices.Repeat([]sdk.Score{{Abstain: true}}, 3), scores)

	_, err = c.Fit(t.Context(), Corpus{make([]string, 40), c.corpus.Targets[:40]}.Job(t, c, c.params))
	assert.ErrorContains(t, err, "no word occurs in 10 of the 30 training texts")
}

func (c contract) constantTarget(t *testing.T) {
	_, err := c.Fit(t.Context(), Corpus{c.corpus.Titles[:400], slices.Repeat([]float64{0.1}, 400)}.Job(t, c, c.params))
	assert.ErrorContains(t, err, "has the same target")
}
