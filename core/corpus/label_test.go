package corpus_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
)

func TestUsualLabelSchemesGetTheirPolarity(t *testing.T) {
	for _, want := range []map[string]float64{
		{"0": -1, "1": 1},
		{"1": 1},
		{"0": -1, "1": 0, "2": 1},
		{"-1": -1, "0": 0},
		{"-2": -1, "-1": -0.5, "0": 0, "1": 0.5, "2": 1},
		{"1": -1, "2": -0.5, "3": 0, "5": 1},
		{"负面": -1, "中性": 0, "Positive": 1},
	} {
		var labels []string
		for label := range want {
			labels = append(labels, label)
		}
		scale, err := corpus.InferScale(labels)
		require.NoError(t, err)
		for label, polarity := range want {
			got, err := scale.Polarity(label)
			require.NoError(t, err)
			assert.Equal(t, polarity, got, "%q among %v", label, labels)
		}
	}
}

func TestALabelOfUnknownMeaningAsksForItsOrder(t *testing.T) {
	_, err := corpus.InferScale([]string{"3"})
	assert.ErrorContains(t, err, "--labels")
	_, err = corpus.Scale{Low: -1, High: 1}.Polarity("hold")
	assert.ErrorContains(t, err, "--labels")

	polarity, err := corpus.Scale{Order: []string{"sell", "hold", "buy"}}.Polarity("BUY")
	require.NoError(t, err)
	assert.Equal(t, 1.0, polarity)
}

func TestALabelIsNeverKnownBeforeItsTextArrives(t *testing.T) {
	day := func(d int) time.Time { return time.Date(2021, 1, d, 0, 0, 0, 0, time.UTC) }
	text := corpus.Text{Published: day(1), Received: day(5)}
	for flag, want := range map[string]time.Time{"": day(31), "at-publication": day(5), "after:2": day(5), "after:9": day(10)} {
		known, err := corpus.ParseKnown(flag)
		require.NoError(t, err)
		assert.Equal(t, flag != "", known.Stated)
		assert.Equal(t, want, corpus.Label{Known: known}.KnownAt(text), flag)
	}
	_, err := corpus.ParseKnown("after:-1")
	assert.ErrorContains(t, err, "after:DAYS")
}
