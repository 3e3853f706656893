//go:build long

package e2e_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/evaluate"
	"tidings/core/study"
)

func TestPretrainedBERTBeatsTFIDFOnRealHeadlines(t *testing.T) {
	w := newWorkspace(t)
	w.load("texts", realFile(t, "ashare/news_labelled.xlsx"))
	result := ask[study.Classification](w, "classify", "bert", "--texts", "news_labelled")
	t.Logf("accuracy %.4f, AUC %.4f on %s", result.Test.Accuracy, *result.Test.AUC, result.Device)
	assert.Greater(t, result.Test.Accuracy, 0.947)
	assert.Greater(t, *result.Test.AUC, 0.989)
}

func TestPretrainedBERTWalksForwardOnStockNet(t *testing.T) {
	w := stockNet(t)
	w.run("lexicon", "--texts", "tweets")
	assert.GreaterOrEqual(t, w.run("bert", "--texts", "tweets", "--param", "model=google/bert_uncased_L-2_H-128_A-2", "--max-train", "8000").Folds, 4)
	for _, result := range ask[evaluate.Comparison](w, "compare", "lexicon", "bert", "--horizon", "5").Factors {
		t.Logf("%s: Rank IC %.4f, t %.2f", result.Name, *result.RankIC.Mean, *result.RankIC.T)
		assert.Greater(t, result.RankIC.Days, 240)
	}
}
