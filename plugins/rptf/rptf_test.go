package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/reports/reporttest"
	"tidings/plugins/internal/tone/tonetest"
	"tidings/plugins/sdk"
)

func TestContract(t *testing.T) {
	reporttest.Contract(t, newPlugin(), tonetest.Params{"learning_rate": 0.3})
}

func TestAWordCountsApartInTitleAndAbstractAndOnlyTrainingWordsCount(t *testing.T) {
	plugin := newPlugin()
	job := reporttest.Job(t, plugin, tonetest.Corpus{Titles: make([]string, 200), Targets: make([]float64, 200)}, nil)
	for _, set := range [][]sdk.Example{job.Train, job.Validation} {
		for i := range set {
			set[i].Class, set[i].Target = i%2, float64(i%2)
			job.Documents[set[i].Items[0].Document] = []sdk.Document{{Title: "订单", Body: "公司的涨价"}, {Title: "涨价", Body: "公司的订单"}}[i%2]
		}
	}
	for _, e := range job.Validation {
		job.Documents[e.Items[0].Document].Body += "，回购"
	}
	lesson, err := plugin.Method.Learn(t.Context(), new(job))
	require.NoError(t, err)
	assert.Equal(t, []string{"涨价 (title)", "订单 (title)", "公司", "涨价", "订单"}, lesson.Features.Names())
	assert.Equal(t, [][]int32{{1, 2, 3}, {0, 2, 4}}, lesson.Rows[:2])

	found, err := plugin.Method.Locate(lesson.Features, job.Documents[1])
	require.NoError(t, err)
	assert.Equal(t, []any{4, "订单"}, []any{found[2].Column, job.Documents[1].Text()[found[2].Start:found[2].End]})

	words := tonetest.Fit(t, plugin, job)["Important words"]
	assert.NotContains(t, words.Labels, "公司")
	assert.InDelta(t, 0.5, max(words.Columns[1].Values[0], -words.Columns[1].Values[0]), 1e-6)

	plan, err := plugin.Plan(t.Context(), []byte(`{"abstract":false}`), sdk.DeviceCPU)
	require.NoError(t, err)
	assert.Equal(t, []sdk.Field{sdk.Title}, plan.Fields)
}
