package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/plugins/sdk"
)

func (m market) accuracy(scores []sdk.Score) (share float64) {
	for i, score := range scores {
		if (score.Probabilities[1] > 0.5) == (m.examples[i].Class == 1) {
			share += 1 / float64(len(scores))
		}
	}
	return share
}

// attendedShare is the share of samples whose heaviest item, by its day's weight times its own, is the planted one.
func (m market) attendedShare(explanations []sdk.Explanation) (share float64) {
	for i, e := range explanations {
		items, weights := m.examples[i].Items, slices.Clone(e.Documents)
		for j, item := range items {
			weights[j] *= e.Days[item.DaysAgo]
		}
		heaviest := items[slices.Index(weights, slices.Max(weights))]
		if heaviest.DaysAgo == delay && strings.Contains(m.documents[heaviest.Document].Title, "filing") {
			share += 1 / float64(len(explanations))
		}
	}
	return share
}

// The budget is two epochs for all. Given five, the GRU learns to count days and needs no temporal attention.
func TestTheFullNetworkFindsOneItemAmongDistractorsSoonerThanTheAblations(t *testing.T) {
	h, training, unseen, vectors := &plugin{}, newMarket(200, 1, 1), newMarket(25, 1, 2), randomVectors(t, 24)
	trained := func(seed int64, ablation string) (sdk.ScoreJob, map[string]sdk.Finding) {
		job := training.fitJob(t, with(t, `{"vectors":%q,"width":24,"hidden":16,"attention_width":16,"epochs":2,"patience":0,`+
			`"batch_size":64,"learning_rate":0.02%s}`, vectors, ablation))
		job.Seed = seed
		return unseen.scoreJob(job.Job), fit(t, h, job)
	}
	for _, seed := range []int64{1, 2, 3} {
		job, findings := trained(seed, "")
		full, attended := unseen.accuracy(score(t, h, job)), unseen.attendedShare(explain(t, h, job))
		t.Logf("seed %d: accuracy %.3f; the planted item is the heaviest in %.3f", seed, full, attended)
		assert.Greater(t, full, 0.9)
		assert.Greater(t, attended, 0.9)
		assert.Subset(t, findings["Most attended words"].Labels[:4], []string{"rises", "falls"})
		byLag := findings["Attention by lag"].Columns[0].Values
		assert.Equal(t, delay, slices.Index(byLag, slices.Max(byLag)))

		for _, level := range []string{"word", "news", "time"} {
			job, _ := trained(seed, `,"`+level+`_attention":false`)
			ablated := unseen.accuracy(score(t, h, job))
			t.Logf("  without %s attention: %.3f", level, ablated)
			assert.Greater(t, full, ablated+0.03, level)
		}
	}
}
