package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/hub/weights"
	"tidings/plugins/internal/torch"
	"tidings/plugins/sdk"
)

func fit(t *testing.T, job sdk.FitJob) []sdk.Finding {
	findings, err := offline(t).Fit(t.Context(), job)
	require.NoError(t, err)
	return findings
}

func scratchAccuracy(t *testing.T, p params, count int, draw func(count int, seed uint64) labelled) float64 {
	job := fitJob(t, p, twoClasses(), draw(count, 1), draw(count/5, 2))
	fit(t, job)
	test, right := draw(1000, 3), 0
	for i, s := range score(t, p, job.Artifact, test.Texts...) {
		if (s.Value > 0) == (test.Classes[i] == 1) {
			right++
		}
	}
	return float64(right) / 1000
}

func TestScratchLearnsAPlantedPhrase(t *testing.T) {
	planted := func(count int, seed uint64) labelled { return headlines(count, seed, true) }
	assert.Greater(t, scratchAccuracy(t, with(t, `{"model":"scratch"}`), 2000, planted), 0.98)
}

func TestScratchFindsNothingInNoise(t *testing.T) {
	noise := func(count int, seed uint64) labelled { return headlines(count, seed, false) }
	assert.InDelta(t, 0.5, scratchAccuracy(t, with(t, `{"model":"scratch"}`), 500, noise), 0.05) // three standard errors
}

func TestScratchLearnsAPhraseBeyondTheFirstWindow(t *testing.T) {
	late := func(count int, seed uint64) labelled {
		l := headlines(count, seed, true)
		for i, text := range l.Texts {
			l.Texts[i] = "本公司及董事会全体成员保证信息披露内容真实准确完整。" + text
		}
		return l
	}
	assert.Greater(t, scratchAccuracy(t, with(t, `{"model":"scratch","max_length":28,"epochs":3}`), 1000, late), 0.95)
}

func TestScratchVocabularyComesFromTrainingTextsAlone(t *testing.T) {
	job := fitJob(t, with(t, `{"model":"scratch","epochs":1}`), twoClasses(),
		labelled{[]string{"涨涨", "跌跌"}, []int{1, 0}}, labelled{[]string{"平平涨"}, []int{1}})
	fit(t, job)
	vocabulary, err := os.ReadFile(filepath.Join(job.Artifact, "vocab.txt"))
	require.NoError(t, err)
	assert.Equal(t, "[PAD] [UNK] [CLS] [SEP] [MASK] 涨 跌", strings.Join(strings.Fields(string(vocabulary)), " "))
}

func TestTheSeedAloneDecidesAFitOnAllCores(t *testing.T) {
	trained := func(seed int64) weights.Set {
		p, texts := with(t, `{"model":"scratch","epochs":2,"batch_size":128}`), headlines(256, 1, true)
		c, err := newScratch(texts.Texts, p.MaxLength)
		require.NoError(t, err)
		job := fitJob(t, p, twoClasses(), texts, headlines(20, 2, true))
		job.Seed = seed
		_, err = c.fineTune(t.Context(), job, p, torch.Device{})
		require.NoError(t, err)
		return c.weights
	}
	first := trained(1)
	assert.NotEqual(t, first, trained(2))
	assert.Equal(t, first, trained(1))
}

func TestAFineTunedArtifactStandsAloneWithItsClassValues(t *testing.T) {
	start := filepath.Join(t.TempDir(), "start")
	require.NoError(t, os.CopyFS(start, os.DirFS("testdata/legacy")))
	p := with(t, `{"epochs":80,"learning_rate":0.01,"patience":0,"checks_per_epoch":1}`)
	p.Model = start
	texts := labelled{slices.Repeat([]string{"下跌", "违规", "公司", "增长"}, 8), slices.Repeat([]int{0, 1, 2, 3}, 8)}
	classes := []sdk.Class{{Name: "a", Value: -1}, {Name: "b", Value: -0.2}, {Name: "c", Value: 0}, {Name: "d", Value: 0.7}}
	job := fitJob(t, p, classes, texts, texts)
	fit(t, job)
	require.NoError(t, os.RemoveAll(start))

	p.Model, p.Finetune = job.Artifact, false
	for class, s := range score(t, p, "", texts.Texts[:4]...) {
		assert.Greater(t, s.Probabilities[class], 0.5)
		assert.InDelta(t, -s.Probabilities[0]-0.2*s.Probabilities[1]+0.7*s.Probabilities[3], s.Value, 1e-12)
	}
}

func TestFineTuningChangesOnlyTheEmbeddingsOfTrainingWords(t *testing.T) {
	job := fitJob(t, with(t, `{"model":"testdata/classifier","warmup":0}`), twoClasses(),
		labelled{[]string{"rose", "fell"}, []int{1, 0}}, labelled{[]string{"loss"}, []int{0}})
	fit(t, job)
	before, err := load(t.Context(), offline(t).hub, "testdata/classifier")
	require.NoError(t, err)
	after, err := load(t.Context(), offline(t).hub, job.Artifact)
	require.NoError(t, err)

	var changed []int
	for i, value := range after.weights[wordEmbeddings].Values {
		if value != before.weights[wordEmbeddings].Values[i] {
			changed = append(changed, i/before.config.Width)
		}
	}
	assert.Equal(t, []int{2, 3, 7, 8}, slices.Compact(changed), "the ids of [CLS], [SEP], rose and fell")
}

func TestFindingsGiveTheLossCurveAndCountLongTexts(t *testing.T) {
	job := fitJob(t, with(t, `{"model":"testdata/classifier","epochs":2,"max_length":6}`), twoClasses(),
		labelled{[]string{"业绩增长", "业绩大幅增长", "股价大幅下跌"}, []int{1, 1, 0}}, labelled{[]string{"下跌鲸鲸"}, []int{0}})
	findings := fit(t, job)
	require.Len(t, findings, 2)
	assert.Equal(t, []string{"1", "2"}, findings[0].Labels)
	assert.Equal(t, []sdk.Column{
		{Name: "texts", Values: []float64{3, 1}},
		{Name: "in several windows", Values: []float64{2, 0}},
		{Name: "windows", Values: []float64{5, 1}},
		{Name: "longest, in tokens", Values: []float64{6, 4}},
		{Name: "share of unknown tokens", Values: []float64{0, 0.5}},
	}, findings[1].Columns)
}

func TestFitRefusesUnsuitableTextsWithTheFix(t *testing.T) {
	for name, test := range map[string]struct {
		params string
		texts  labelled
		fix    string
	}{
		"English for the default": {`{}`, labelled{[]string{"profits rose", "shares fell"}, []int{1, 0}}, "language=en"},
		"Chinese for English":     {`{"language":"en"}`, labelled{[]string{"ST增长", "下跌"}, []int{1, 0}}, "language=zh"},
		"mostly unknown":          {`{"model":"testdata/classifier"}`, labelled{[]string{"рост", "спад"}, []int{1, 0}}, "100% of the training tokens"},
		"one class":               {`{"model":"scratch"}`, labelled{[]string{"增长", "增长"}, []int{1, 1}}, "longer period"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := offline(t).Fit(t.Context(), fitJob(t, with(t, test.params), twoClasses(), test.texts, test.texts))
			assert.ErrorContains(t, err, test.fix)
		})
	}
}

func TestANamedModelIsTrustedWithEitherLanguage(t *testing.T) {
	texts := labelled{[]string{"profits rose", "shares fell"}, []int{1, 0}}
	job := fitJob(t, with(t, `{"model":"testdata/classifier","language":"zh"}`), twoClasses(), texts, texts)
	fit(t, job)
	assert.FileExists(t, filepath.Join(job.Artifact, "model.safetensors"))
}

func TestACancelledFitWritesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	job := fitJob(t, with(t, `{"model":"scratch"}`), twoClasses(), headlines(100, 1, true), headlines(10, 2, true))
	job.Report = func(sdk.Progress) { cancel() }
	_, err := offline(t).Fit(ctx, job)
	require.ErrorIs(t, err, context.Canceled)
	files, err := os.ReadDir(job.Artifact)
	require.NoError(t, err)
	assert.Empty(t, files)
}

func TestAFitThroughOneDNNRepeatsExactlyAndMatchesOneThroughMKL(t *testing.T) {
	p, texts := with(t, `{"model":"scratch","epochs":2,"checks_per_epoch":1,"learning_rate":1e-4}`), headlines(64, 1, true)
	logits := func(device torch.Device) []float32 {
		c, err := newScratch(texts.Texts, p.MaxLength)
		require.NoError(t, err)
		c.config = c.config.withClasses(twoClasses())
		c.config.Width, c.config.InnerWidth, c.config.InitialSpread = 256, 512, 0.02 // wide enough for oneDNN
		_, err = c.fineTune(t.Context(), fitJob(t, p, twoClasses(), texts, texts), p, device)
		require.NoError(t, err)
		rows, err := c.classify(t.Context(), c.encode(texts.Texts, p.MaxLength), device, func(sdk.Progress) {})
		require.NoError(t, err)
		return slices.Concat(rows...)
	}
	fast := logits(torch.Device{OneDNN: true})
	assert.Equal(t, fast, logits(torch.Device{OneDNN: true}))
	assert.InDeltaSlice(t, logits(torch.Device{}), fast, 1e-5)
}
