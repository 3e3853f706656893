package main

import (
	"context"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/sdk"
)

// fineTuned has the labels positive, negative and neutral, in that order.
const fineTuned = `{"model":"testdata/classifier","finetune":false}`

func TestAFineTunedCheckpointIsReadByLabelNameNotPosition(t *testing.T) {
	r := readJSON[reference](t, "testdata/classifier.logits.json")
	for i, s := range score(t, with(t, fineTuned), "", r.Texts...) {
		odds := func(label int) float64 { return math.Exp(float64(r.Logits[i][label])) }
		positive, negative, neutral := odds(0), odds(1), odds(2)
		total := positive + negative + neutral
		assert.InDeltaSlice(t, []float64{negative / total, neutral / total, positive / total}, s.Probabilities, 1e-5)
		assert.InDelta(t, (positive-negative)/total, s.Value, 1e-5)
	}
}

func TestLabelsAreValuedByTheirNamesOrByTheUsersOrder(t *testing.T) {
	for _, test := range []struct {
		names, order string
		want         []output // nil for a refusal
	}{
		{"Bullish,Bearish", "", []output{{1, -1}, {0, 1}}},
		{"中性,利好,利空", "", []output{{2, -1}, {0, 0}, {1, 1}}},
		{"1 star,2 stars,3 stars,4 stars,5 stars", "", []output{{0, -1}, {1, -0.5}, {2, 0}, {3, 0.5}, {4, 1}}},
		{"LABEL_0,LABEL_1,LABEL_2", "LABEL_2, LABEL_0,LABEL_1", []output{{2, -1}, {0, 0}, {1, 1}}},
		{"negative,positive", "positive,negative", []output{{1, -1}, {0, 1}}},
		{"LABEL_0,LABEL_1", "", nil},
		{"0,1", "", nil},
		{"neutral,positive", "", nil},
		{"negative,positive,pos", "", nil},
		{"a,b", "a,a", nil},
		{"a,b,c", "a,b", nil},
	} {
		c := config{LabelNames: map[int]string{}}
		for id, name := range strings.Split(test.names, ",") {
			c.LabelNames[id] = name
		}
		outputs, err := c.outputs(test.order)
		assert.Equal(t, test.want, outputs, test.names)
		if test.want == nil {
			assert.ErrorContains(t, err, "--param labels=", test.names)
		}
	}
}

func TestAScoreDoesNotDependOnItsNeighbours(t *testing.T) {
	texts := readJSON[reference](t, "testdata/classifier.logits.json").Texts
	texts = append(texts, texts[1], texts[0])
	for i, together := range score(t, with(t, fineTuned), "", texts...) {
		assert.InDelta(t, score(t, with(t, fineTuned), "", texts[i])[0].Value, together.Value, 1e-6)
	}
}

func TestATextWithNoKnownTokenGetsNoScore(t *testing.T) {
	var abstained []bool
	for _, s := range score(t, with(t, fineTuned), "", "", " \n", "鲸鱼", "鲸鱼增长") {
		abstained = append(abstained, s.Abstain)
	}
	assert.Equal(t, []bool{true, true, true, false}, abstained)
	assert.Empty(t, score(t, with(t, fineTuned), ""))
}

func TestTheEndOfALongTextCounts(t *testing.T) {
	unknown := strings.Repeat("鲸", 200)
	scores := score(t, with(t, fineTuned), "", unknown, unknown+"业绩增长", unknown+"股价下跌")
	assert.Equal(t, []bool{true, false, false}, []bool{scores[0].Abstain, scores[1].Abstain, scores[2].Abstain})
	assert.Greater(t, math.Abs(scores[1].Value-scores[2].Value), 1e-5)
}

func TestScoringStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	job, reports := scoreJob(t, with(t, fineTuned), "", headlines(500, 1, true).Texts...), 0
	job.Report = func(sdk.Progress) { reports++; cancel() }
	_, err := offline(t).Score(ctx, job)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 1, reports)
}
