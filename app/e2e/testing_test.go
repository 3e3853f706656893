package e2e_test

import (
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/service"
	"tidings/core/evaluate"
)

// withLabels is a small generated workspace with the factor vendor-label.
func withLabels(t *testing.T) workspace {
	t.Helper()
	w := newWorkspace(t)
	w.do("demo", "--data-only", "--stocks", "80", "--days", "400", "--signal", "2")
	w.run("vendor-label", "--texts", "synthetic-news")
	return w
}

func TestNothingInALockedPeriodMovesAnyResultUntilItIsOpened(t *testing.T) {
	const day, locked = "2021-11-30", "2021-12-01"
	signal := generate(t, "100", "2", "1")
	one, other := signal.open(t), signal.withFuture(day, generate(t, "100", "0", "2")).open(t)
	for _, w := range []workspace{one, other} {
		w.run("vendor-label", "--texts", "news")
		w.do("lock", locked)
	}
	figures := func(w workspace, args ...string) map[string]any {
		result := ask[map[string]any](w, args...)
		for _, part := range append(asList(result["factors"]), result) {
			delete(part.(map[string]any), "left_out") // it counts the locked values
		}
		return result
	}
	for _, args := range [][]string{
		{"compare", "vendor-label", "reversal", "news-count", "--full"}, {"evaluate", "vendor-label", "--rebalance", "monthly", "--to", "2030-01-01"},
		{"backtest", "vendor-label"}, {"backtest", "vendor-label", "--strategy", "topk"}, {"events", "vendor-label"},
	} {
		assertHolds(t, args[0], figures(one, args...), figures(other, args...))
	}
	assert.Contains(t, one.refusal("lock", "2022-01-01"), "would open part of it")
	assert.Contains(t, one.refusal("evaluate", "vendor-label", "--from", locked), "locked")

	before := one.evaluate("vendor-label").RankIC.Days
	one.do("unlock")
	assert.Greater(t, one.evaluate("vendor-label").RankIC.Days, before+100)
	assert.Contains(t, one.do("evaluate", "vendor-label"), "and opened on")
	assert.Empty(t, one.evaluate("vendor-label").Warnings)
	one.run("vendor-label", "--texts", "news", "--window", "10")
	assert.Contains(t, one.evaluate("vendor-label").Warnings[0], "not an untouched test")
}

func asList(value any) []any {
	list, _ := value.([]any)
	return list
}

func TestEveryDifferentRunCountsAsAVariantTried(t *testing.T) {
	w := withLabels(t)
	compare := func() evaluate.Comparison {
		return ask[evaluate.Comparison](w, "compare", "vendor-label", "turnover", "--horizon", "5")
	}
	few := compare()
	assert.Equal(t, "vendor-label beats turnover", few.Pairs[0].Verdict)
	w.run("vendor-label", "--texts", "synthetic-news", "--name", "the same again")
	for _, window := range []string{"5", "10", "20"} {
		w.run("vendor-label", "--texts", "synthetic-news", "--name", "replaced", "--window", window)
	}
	w.load("factor", writeCSV(t, w.export("factor", "replaced")))
	many := compare()
	assert.Equal(t, []int{2, 5}, []int{few.Variants, many.Variants})
	assert.Less(t, *many.Pairs[0].Difference.AdjustedLow, *few.Pairs[0].Difference.AdjustedLow)
}

func TestPlantedTextAddsToTheControlsAndACopyOfOneIsNotBetter(t *testing.T) {
	w := withLabels(t)
	assert.Greater(t, *w.evaluate("vendor-label", "--horizon", "5", "--against", "controls").RankIC.T, 3.0)
	w.do("blend", "reversal", "momentum", "--weights", "1e6,1e-6", "--name", "copy")
	pair := ask[evaluate.Comparison](w, "compare", "copy", "reversal", "--raw").Pairs[0]
	assert.Greater(t, *pair.ValueCorrelation, 0.999)
	assert.Contains(t, pair.Verdict, "not distinguishable")
}

func TestABlendIsAFactorThatKnowsWhenAMemberHasChanged(t *testing.T) {
	w := withLabels(t)
	w.run("lexicon", "--texts", "synthetic-news", "--trade", "same-close")
	w.do("blend", "lexicon", "vendor-label", "--name", "both")
	result := w.evaluate("both", "--horizon", "5")
	assert.EqualValues(t, "next-close", result.Trade, "the later of its members' timings")
	assert.Greater(t, *result.RankIC.T, 4.0)
	assert.Contains(t, result.Hindsight, "lexicon built-in")
	assert.Empty(t, result.Warnings)
	w.run("vendor-label", "--texts", "synthetic-news", "--window", "7")
	assert.Contains(t, w.evaluate("both", "--horizon", "5").Warnings[0], "blend it again")
	assert.Contains(t, w.refusal("blend", "both", "lexicon", "--name", "both"), "its own member")
	assert.Contains(t, w.refusal("blend", "both", "lexicon", "--name", "x", "--weights", "1"), "give one for each")
}

func TestTheListsOfABacktestAddUpToItsFigures(t *testing.T) {
	w, folder := withLabels(t), t.TempDir()
	trades, holdings := filepath.Join(folder, "trades.csv"), filepath.Join(folder, "holdings.csv")
	result := ask[service.Backtest](w, "backtest", "vendor-label", "--strategy", "topk", "--top", "10", "--benchmark", "sh000999",
		"--trades", trades, "--holdings", holdings, "-o", filepath.Join(folder, "report.pdf"))
	total := func(rows [][]string, column, date string) (sum float64) {
		for _, row := range rows[1:] {
			if v, err := strconv.ParseFloat(row[slices.Index(rows[0], column)], 64); assert.NoError(t, err) && row[0] >= date {
				sum += v
			}
		}
		return sum
	}
	portfolio, last, held := result.Portfolios[0], result.Dates[len(result.Dates)-1].String(), readCSV(t, holdings)
	assert.Equal(t, "000999.SH", result.Benchmark.Name)
	assert.Len(t, readCSV(t, trades), 1+portfolio.Trades)
	assert.InEpsilon(t, portfolio.Costs.Total(), total(readCSV(t, trades), "cost", ""), 1e-9)
	assert.InEpsilon(t, 1e7*(1+portfolio.Net.Performance.TotalReturn), total(held, "amount", last)+total([][]string{held[0], held[len(held)-1]}, "cash", ""), 1e-9)
	assert.Greater(t, *portfolio.Net.Performance.AnnualExcess, 0.0)
	assert.FileExists(t, filepath.Join(folder, "report.pdf"))
}

func TestARunsEventsShowThePlantedJumpOnTheDayOfTheNews(t *testing.T) {
	study := ask[service.Events](withLabels(t), "events", "vendor-label").Study
	require.NotNil(t, study)
	assert.Greater(t, *study.Events.Difference.Reaction.T, 10.0)
	assert.Greater(t, *study.Events.Difference.Drift.T, 3.0)
	assert.InDelta(t, 0, *study.Events.Difference.RunUp.T, 3)
}

func TestUniversesCanBeJoined(t *testing.T) {
	w := withLabels(t)
	for name, tickers := range map[string]string{"a": "600000\n600001\n600002\n", "b": "600002\n600003\n", "both": "600000\n600001\n600002\n600003\n"} {
		w.load("members", writeFile(t, name+".csv", "ticker\n"+tickers))
	}
	test := func(universe string) evaluate.Summary {
		return w.evaluate("reversal", "--raw", "--min-stocks", "3", "--universe", universe).RankIC
	}
	assert.Equal(t, test("both"), test("a+b"))
	assert.NotEqual(t, test("both"), test("a"))
	assert.Contains(t, w.refusal("evaluate", "reversal", "--universe", "a+c"), `no universe named "c"`)
}

func TestAFoldsDoubtReachesEveryResultAndAnUnfitFoldIsSkipped(t *testing.T) {
	w := smallDemo(t)
	args := []string{"farmpredict", "--texts", "synthetic-news", "--train-months", "6", "--test-months", "6"}
	w.run(append(args, "--param", "evidence=1000")...)
	assert.Contains(t, w.run(append(args, "--param", "evidence=1000")...).Schedule[0].Warning, "every score is 0", "also when the fit is reused")
	assert.Contains(t, w.do("evaluate", "farmpredict"), "doubts its own model")
	assert.Contains(t, w.refusal(append([]string{"run", "--param", "min_documents=9999"}, args...)...), "no fold can be trained; the last has too little to train on: no word occurs")
}
