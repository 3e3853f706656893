package main

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/embedding"
	"tidings/plugins/internal/layers"
	"tidings/plugins/sdk"
)

func fittedModel(t *testing.T, h *plugin, job sdk.FitJob) model {
	fit(t, h, job)
	m, err := loadModel(job.Artifact)
	require.NoError(t, err)
	return m
}

func TestTheSeedDecidesTheModelWhateverTheCores(t *testing.T) {
	h, m := &plugin{}, newMarket(20, 1, 1)
	weightsOn := func(cores int, seed int64, params string) any {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		job := m.fitJob(t, with(t, `{"finetune":true,%s}`, params))
		job.Seed = seed
		return fittedModel(t, h, job).weights
	}
	first := weightsOn(1, 1, `"self_paced":false`)
	assert.Equal(t, first, weightsOn(7, 1, `"self_paced":false`))
	assert.NotEqual(t, first, weightsOn(1, 2, `"self_paced":false`))
	assert.NotEqual(t, first, weightsOn(1, 1, `"self_paced":true`))
}

func TestWordVectorsComeFromTheTrainingTextsAloneAndStayFrozenUnlessTuned(t *testing.T) {
	h, m := &plugin{}, newMarket(5, 1, 1) // the last stock validates
	plain := fittedModel(t, h, m.fitJob(t, with(t, `{}`)))

	job := m.fitJob(t, with(t, `{"epochs":2}`))
	for _, document := range embedding.DocumentsOf(job.Validation, len(job.Documents)) {
		job.Documents[document].Title = "filing novelty rumour"
	}
	changed := fittedModel(t, h, job)
	assert.Equal(t, plain.Words, changed.Words)
	assert.Equal(t, plain.weights[layers.EmbeddingName], changed.weights[layers.EmbeddingName])

	tuned := fittedModel(t, h, m.fitJob(t, with(t, `{"finetune":true,"batch_size":8}`)))
	assert.NotEqual(t, plain.weights[layers.EmbeddingName], tuned.weights[layers.EmbeddingName])
}

func TestNeighboursInABatchShareTheirNews(t *testing.T) {
	m := newMarket(3, 1, 1)
	samples := m.scoreJob(sdk.Job{}).Samples
	slices.SortStableFunc(samples, func(a, b sdk.Sample) int { // by date, as the host sends them
		const perStock = (marketDays + 19) * marketPerDay
		return cmp.Compare(a.Items[0].Document%perStock, b.Items[0].Document%perStock)
	})
	w, err := newWindows(slices.Repeat([][]int32{{0}}, len(m.documents)), samples, marketDays)
	require.NoError(t, err)
	runs := w.runs()
	require.Len(t, runs, 3)
	assert.Equal(t, []int{1, 4, 7, 10}, runs[1][:4])
	assert.Len(t, newBatcher(w, 1).sampleBatch(runs[1][:8]).news, (marketDays+7)*marketPerDay)
}

func TestFindingsCountWhatWasLeftOutAndPlaceAttentionByLag(t *testing.T) {
	m := newMarket(5, 10, 1)
	m.documents[0].Title = "12345"
	m.examples[0].Items = m.examples[0].Items[:1]
	for i := 80; i < 100; i++ { // validation keeps the days of ages 9 and 8
		m.examples[i].Items = m.examples[i].Items[:2*marketPerDay]
	}
	findings := fit(t, &plugin{}, m.fitJob(t, with(t, `{}`)))
	assert.Equal(t, []float64{80, 1, 79*30 + 1, 1}, findings["What was read"].Columns[0].Values[:4])
	attention, equal := findings["Attention by lag"].Columns[0].Values, findings["Attention by lag"].Columns[1].Values
	assert.InDeltaSlice(t, []float64{0, 0, 0, 0, 0, 0, 0, 0, 0.5, 0.5}, equal, 1e-9)
	assert.InDelta(t, 1, attention[8]+attention[9], 1e-6)
}

func TestAFitThatCannotWorkIsRefusedWithItsCause(t *testing.T) {
	h, m := &plugin{}, newMarket(5, 10, 1)
	refusal := func(ctx context.Context, job sdk.FitJob) error {
		_, err := h.Fit(ctx, job)
		return err
	}
	assert.ErrorContains(t, refusal(t.Context(), m.fitJob(t, with(t, `{"min_documents":9999}`))), "lower min_documents")
	foreign := with(t, `{"vectors":%q,"width":0}`, writeFile(t, "filing 1 2\n利润 3 4\n"))
	assert.ErrorContains(t, refusal(t.Context(), m.fitJob(t, foreign)), "vectors of the texts' language")

	cancelled, cancel := context.WithCancel(t.Context())
	job := m.fitJob(t, with(t, `{"epochs":9}`))
	job.Report = func(progress sdk.Progress) {
		if progress.Stage == "training" {
			cancel()
		}
	}
	assert.ErrorIs(t, refusal(cancelled, job), context.Canceled)

	for i := range m.examples {
		m.examples[i].Class = 1
	}
	assert.ErrorContains(t, refusal(t.Context(), m.fitJob(t, with(t, `{}`))), "two classes")
}
