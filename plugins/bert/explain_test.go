package main

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"tidings/plugins/internal/hub/weights"
	"tidings/plugins/sdk"
)

// explainer calls one warm plugin as the host would, on a GPU where there is one.
type explainer struct {
	t      testing.TB
	plugin plugin
	params params
}

func explainerOf(t testing.TB, model string) explainer {
	p := with(t, `{"finetune":false,"precision":"float32"}`)
	p.Model = model
	return explainer{t, offline(t), p}
}

func (m explainer) job(texts ...string) sdk.ScoreJob {
	job := scoreJob(m.t, m.params, "", texts...)
	job.Device = sdk.DeviceAuto
	return job
}

func (m explainer) try(text, method string, options any) ([]sdk.Explanation, error) {
	return sdk.Explain(m.t.Context(), m.plugin, sdk.ExplainJob{ScoreJob: m.job(text), Method: method, Options: toJSON(m.t, options)})
}

func (m explainer) explain(text, method string, options any) sdk.Explanation {
	explanations, err := m.try(text, method, options)
	require.NoError(m.t, err)
	return explanations[0]
}

func (m explainer) score(texts ...string) []sdk.Score {
	job := m.job(texts...)
	job.Embed = true
	scores, err := m.plugin.Score(m.t.Context(), job)
	require.NoError(m.t, err)
	return scores
}

func weightsOf(e sdk.Explanation) (weights []float64) {
	for _, span := range e.Spans {
		weights = append(weights, span.Weight)
	}
	return weights
}

// explained is what bench/bert/attribution.py recorded of Captum and transformers.
type explained struct {
	Model     string
	Texts     []string
	Explained []struct {
		Score, Base                                           float64
		Norm, Input, Integrated, Converged, Heeded, Attention []float64
		Vector                                                []float32
	}
}

func forEachExplained(t *testing.T, check func(*testing.T, explained)) {
	forEachFile(t, os.Getenv("TIDINGS_BERT_EXPLAINED"), "check-explain", "*.explained.json", check)
}

// relativeError compares an explanation with a weight for every token, as a share of the heaviest.
func relativeError(t *testing.T, want []float64, e sdk.Explanation) float64 {
	require.Len(t, e.Tokens, len(want))
	var placed []float64
	for i, token := range e.Tokens {
		if token != "[CLS]" && token != "[SEP]" {
			placed = append(placed, want[i])
		}
	}
	return largestDifference(t, placed, weightsOf(e)) / floats.Norm(placed, math.Inf(1))
}

func TestExplanationsMatchCaptumAndTransformers(t *testing.T) {
	forEachExplained(t, func(t *testing.T, r explained) {
		m, worst := explainerOf(t, r.Model), map[string]float64{}
		note := func(name string, difference float64) { worst[name] = max(worst[name], difference) }
		for i, text := range r.Texts {
			want := r.Explained[i]
			for method, weights := range map[string][]float64{
				gradientNorm: want.Norm, gradientXInput: want.Input, sdk.IntegratedGradients: want.Integrated, attention: want.Heeded,
			} {
				e := m.explain(text, method, map[string]int{"steps": 50})
				note(method, relativeError(t, weights, e))
				if note("score", math.Abs(want.Score-e.Score.Value)); method == sdk.IntegratedGradients {
					note("base", math.Abs(want.Base-e.Base))
				}
			}
			heads := len(m.explain(text, attention, nil).Arrays[2].Axes[0].Labels)
			arrays := m.explain(text, attention, attentionOptions{Layer: 1, Head: heads, Window: 1}).Arrays
			tokens := len(arrays[0].Axes[1].Labels)
			note("one head", largestDifference(t, want.Attention, arrays[0].Values))
			note("one head", largestDifference(t, want.Attention[:tokens], arrays[1].Values[:tokens]))
			note("one head", largestDifference(t, want.Attention[:tokens], arrays[2].Values[(heads-1)*tokens:]))
			note("vector", largestDifference(t, want.Vector, m.score(text)[0].Embedding))
		}

		for name, difference := range worst {
			t.Logf("%s, %d texts: within %.1e", name, len(r.Texts), difference)
			assert.Less(t, difference, 1e-3, name)
		}
	})
}

func TestExplanationsByIntegratedGradientsAddUpToTheScoreDifference(t *testing.T) {
	forEachExplained(t, func(t *testing.T, r explained) {
		m := explainerOf(t, r.Model)
		var worstSum, worstToken, worstOfCaptum float64
		for i, text := range r.Texts {
			want, e := r.Explained[i], m.explain(text, sdk.IntegratedGradients, nil)
			difference := want.Score - want.Base
			size := max(math.Abs(difference), smallestDifference)
			worstSum = max(worstSum, math.Abs(floats.Sum(weightsOf(e))-difference)/size)
			worstOfCaptum = max(worstOfCaptum, math.Abs(floats.Sum(want.Integrated)-difference)/size)
			worstToken = max(worstToken, relativeError(t, want.Converged, e))
		}
		t.Logf("the sums miss by at most %.2g of the difference (Captum's 50 points: %.2g); a token by %.2g of the heaviest", worstSum, worstOfCaptum, worstToken)
		assert.Less(t, worstSum, 0.01)
		assert.Less(t, worstToken, 0.05)
	})
}

func TestPaddedBatchesGiveCaptumsGradients(t *testing.T) {
	r := readJSON[explained](t, "testdata/classifier.explained.json")
	c, err := load(t.Context(), offline(t).hub, r.Model)
	require.NoError(t, err)
	outputs, err := c.config.outputs("")
	require.NoError(t, err)
	device := fullPrecision(t)
	device.Pads = true
	m := newResident(c, device)
	defer m.free()
	require.NoError(t, m.run(func(n *network) error {
		e, err := classifier{c, n, outputs, 128}.explain(t.Context(), r.Texts[2], sdk.IntegratedGradients, options{integralOptions: integralOptions{Steps: 50}})
		assert.Contains(t, e.Note, "3 windows")
		assert.Less(t, relativeError(t, r.Explained[2].Integrated, e), 1e-3)
		return err
	}))
}

func TestPointsGatherAtASteepRise(t *testing.T) {
	// Two tokens take turns: the first adds a step at 0.3, of width 0.002, and the second adds 2x².
	step := func(x float64) float64 { return math.Tanh((x - 0.3) / 0.002) }
	visit := func(places []float64) (points []point, _ error) {
		for _, x := range places {
			points = append(points, point{at: x, score: step(x) + 2*x*x, measures: []float64{(1 - step(x)*step(x)) / 0.002, 4 * x}})
		}
		return points, nil
	}
	adapted, err := integrate(visit, integralOptions{Tolerance: 0.001})
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float64{2, 2}, adapted.weights, 0.004)
	fixed, err := integrate(visit, integralOptions{Steps: 2 * adapted.points})
	require.NoError(t, err)
	assert.False(t, fixed.meets(0.1))
}

// deletionEffects returns the mean move of the score when the heaviest fifth of each text's characters
// is deleted, and when as many random ones are.
func (m explainer) deletionEffects(texts []string, method string) (heaviest, atRandom float64) {
	const draws = 10
	random := rand.New(rand.NewPCG(1, 1))
	for _, text := range texts {
		e, runes := m.explain(text, method, map[string]int{"samples": 500}), []rune(text)
		without := func(spans []sdk.Span) string {
			left, budget := slices.Clone(runes), len(runes)/5
			for _, span := range spans {
				for i := span.Start; i < span.End && budget > 0; i, budget = i+1, budget-1 {
					left[i] = -1
				}
			}
			return string(slices.DeleteFunc(left, func(r rune) bool { return r < 0 }))
		}
		slices.SortStableFunc(e.Spans, func(a, b sdk.Span) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
		variants := []string{without(e.Spans)}
		for range draws {
			random.Shuffle(len(e.Spans), func(i, j int) { e.Spans[i], e.Spans[j] = e.Spans[j], e.Spans[i] })
			variants = append(variants, without(e.Spans))
		}
		for i, score := range m.score(variants...) {
			if move := math.Abs(score.Value-e.Score.Value) / float64(len(texts)); i == 0 {
				heaviest += move
			} else {
				atRandom += move / draws
			}
		}
	}
	return heaviest, atRandom
}

func TestExplanationsPointAtTheCharactersWhoseDeletionMovesTheScore(t *testing.T) {
	check := func(t *testing.T, model string, texts []string) {
		m := explainerOf(t, model)
		for _, method := range []string{sdk.IntegratedGradients, gradientXInput, gradientNorm, sdk.LIME, sdk.LIMECharacters} {
			heaviest, atRandom := m.deletionEffects(texts, method)
			t.Logf("%s: %.3f, against %.3f at random", method, heaviest, atRandom)
			assert.Greater(t, heaviest, atRandom, method)
		}
	}
	t.Run("planted", func(t *testing.T) {
		job := fitJob(t, with(t, `{"model":"scratch"}`), twoClasses(), headlines(400, 1, true), headlines(50, 2, true))
		fit(t, job)
		check(t, job.Artifact, headlines(8, 3, true).Texts)
	})
	t.Run("real", func(t *testing.T) {
		folder := os.Getenv("TIDINGS_BERT_EXPLAINED")
		if folder == "" {
			t.Skip("run make check-explain")
		}
		r := readJSON[explained](t, filepath.Join(folder, "tiny-phrasebank.explained.json"))
		check(t, r.Model, r.Texts)
	})
}

func TestWeightsSitOnTheirOwnCharactersInMixedText(t *testing.T) {
	const text = "👩‍💻 𠮷公司 Profits rose 📉，Cafés增长"
	m := explainerOf(t, "testdata/classifier")
	for _, method := range methods() {
		for _, repeats := range []int{1, 7} { // one window, and several
			var marked []string
			long := strings.Repeat(text, repeats)
			for _, span := range m.explain(long, method.Name, nil).Spans {
				marked = append(marked, string([]rune(long)[span.Start:span.End]))
			}
			want := []string{"👩‍💻", "𠮷", "公", "司", "Profit", "s", "rose", "📉", "，", "Café", "s", "增", "长"}
			assert.Equal(t, slices.Repeat(want, repeats), marked, method.Name)
		}
	}
}

func TestTheUsualMethodIsQuickOnALongText(t *testing.T) {
	m := explainerOf(t, "testdata/classifier")
	assert.Equal(t, sdk.IntegratedGradients, m.explain(strings.Repeat("增长", 128), "", nil).Method)
	assert.Equal(t, gradientNorm, m.explain(strings.Repeat("增长", 129), "", nil).Method)
	for _, method := range methods() {
		assert.True(t, m.explain("鲸鱼", method.Name, nil).Score.Abstain)
		assert.True(t, m.explain("\u200b", method.Name, nil).Score.Abstain)
	}
}

func TestWhatCannotBeExplainedSaysWhy(t *testing.T) {
	m := explainerOf(t, "testdata/classifier")
	for message, o := range map[string]attentionOptions{"layers 1 to 3, not 4": {4, 0, 1}, "heads 1 to 3, not 5": {0, 5, 1}, "windows 1 to 1, not 2": {0, 0, 2}} {
		_, err := m.try("增长", attention, o)
		assert.ErrorContains(t, err, message)
	}
	_, err := m.try("增长", "shap", nil)
	assert.ErrorContains(t, err, "use integrated-gradients, gradient-x-input, gradient-norm, attention, lime or")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = m.plugin.Explain(ctx, sdk.ExplainJob{ScoreJob: m.job(strings.Repeat("增长", 50))})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestAWarmModelIsReadAgainOnceItsFilesChange(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS("testdata/classifier")))
	m, path := explainerOf(t, folder), filepath.Join(folder, weights.SafetensorsFile)
	before, warm := m.explain("增长", "", nil).Score.Value, m.plugin.shelf.models[0]
	m.score("下跌")
	assert.Equal(t, []*resident{warm}, m.plugin.shelf.models)

	set, err := weights.Read(path)
	require.NoError(t, err)
	set["classifier.bias"].Values[0] += 5 // of the label positive
	require.NoError(t, set.Write(path))
	assert.Greater(t, m.explain("增长", "", nil).Score.Value, before+0.5)
}
