package e2e_test

import (
	"math"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/service"
	"tidings/core/backtest"
	"tidings/core/evaluate"
)

func TestARunOfSeedsIsShownBesideThemAndBesideOtherFactors(t *testing.T) {
	w := newWorkspace(t)
	w.do("demo", "--data-only", "--stocks", "40", "--days", "220", "--news", "0.2")
	w.run("ngram", "--texts", "synthetic-news", "--train-months", "4", "--seeds", "1,2", "--max-train", "300", "--param", "c=1")
	w.run("lexicon", "--texts", "synthetic-news", "--trade", "same-close")
	w.do("lock", "2021-10-01")
	traded := func(args ...string) backtest.Report {
		return ask[backtest.Report](w, append([]string{"backtest", "--strategy", "topk", "--top", "5"}, args...)...)
	}

	// Seeds count as tried only when one is named.
	assert.Len(t, ask[service.Overview](w, "status").Factors, 2)
	assert.Equal(t, 2, ask[evaluate.Comparison](w, "compare", "ngram", "lexicon").Variants)
	assert.Equal(t, 2+2, ask[evaluate.Comparison](w, "compare", "ngram/seed=2", "lexicon").Variants)

	// Each seed has the figures of its own tests, before the lock.
	run := ask[service.Seeds](w, "seeds", "ngram", "--top", "5", "--min-stocks", "10").Runs[0]
	require.Len(t, run.Seeds, 2)
	assert.Equal(t, traded("ngram").Portfolios[0].Net.Performance, run.Net)
	assert.Equal(t, traded("ngram/seed=2").Portfolios[0].Net.Performance, run.Seeds[1].Net)
	assert.Equal(t, w.evaluate("ngram/seed=2", "--horizon", "5", "--min-stocks", "10").RankIC, run.Seeds[1].RankIC)
	gap := math.Abs(*run.Seeds[0].RankIC.Mean - *run.Seeds[1].RankIC.Mean)
	assert.InEpsilon(t, gap/math.Sqrt2, *run.RankICSpread.Deviation, 1e-9)
	assert.Contains(t, w.refusal("seeds", "lexicon"), "does not average several seeds")

	// Factors of different spans and timings trade on the same days.
	both := ask[service.Backtests](w, "backtest", "lexicon", "ngram", "--strategy", "topk", "--top", "5").Factors
	days := traded("ngram").Dates
	assert.Equal(t, days, both[0].Dates)
	assert.Equal(t, days, both[1].Dates)
	assert.Equal(t, "2021-09-30", days[len(days)-1].String())
	assert.Equal(t, traded("lexicon", "--from", days[0].String()).Portfolios[0].Net, both[0].Portfolios[0].Net)
	assert.Contains(t, w.refusal("backtest", "lexicon", "ngram", "--trades", "trades.csv"), "one factor")

	// The days and texts of a stock add up to its exported score.
	row := w.export("scores", "ngram")[50] // date, ticker, score, fold, time, title, body
	sample := ask[service.StockExplanation](w, "explain", "ngram", "--ticker", row[1][:6], "--date", row[0]).Samples[0]
	want, err := strconv.ParseFloat(row[2], 64)
	require.NoError(t, err)
	sum := sample.Base
	for _, day := range sample.Days {
		sum += *day.Weight
	}
	assert.InDelta(t, want, *sample.Score, 1e-12)
	assert.InDelta(t, want, sum, 1e-6)
	assert.Equal(t, row[5], sample.Days[0].Texts[0].Title)

	// No name that a user gives can collide with a seed's or a setting's.
	before := w.export("factor", "ngram/seed=1")
	for _, name := range []string{"ngram/seed=1", "later/window=5"} {
		assert.Contains(t, w.refusal("run", "lexicon", "--texts", "synthetic-news", "--name", name), "seeds and settings")
		assert.Contains(t, w.refusal("blend", "ngram", "lexicon", "--name", name), "seeds and settings")
	}
	assert.Equal(t, before, w.export("factor", "ngram/seed=1"))
	w.run("lexicon", "--texts", "synthetic-news", "--name", "w=5 long/short")

	w.repeatOnly("ngram/seed=1")
	assert.Contains(t, w.refusal("seeds", "ngram"), "repeat the run")
}
