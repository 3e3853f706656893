package backtest_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/backtest"
	"tidings/core/market"
)

// riskFigures is written by bench/factors/risk_reference.py.
type riskFigures struct {
	Dates             []market.Date
	Returns           []float64
	IndexReturns      []float64 `json:"index_returns"`
	Whole             map[string]float64
	Years             []map[string]float64
	ShortIndexReturns int                `json:"short_index_returns"`
	ShortIndex        map[string]float64 `json:"short_index"`
}

func compound(level float64, returns []float64) []float64 {
	levels := []float64{level}
	for i, r := range returns {
		levels = append(levels, levels[i]*(1+r))
	}
	return levels
}

// holdAgainst buys the reference's one stock on the first day, and measures it against the first days of its index.
func (r riskFigures) holdAgainst(t *testing.T, indexReturns int) (backtest.Report, error) {
	w := closes(1, compound(10, r.Returns), append([]float64{1}, slices.Repeat([]float64{nan}, len(r.Returns))...))
	w.dates = r.Dates
	x, s := w.build(t)
	o := free(topK(1, 1))
	o.Benchmark = "000300.SH"
	return backtest.Run(x, s, o, market.Series{Dates: r.Dates[:indexReturns+1], Values: compound(4000, r.IndexReturns[:indexReturns])})
}

func assertFigures(t *testing.T, expected map[string]float64, actual any) {
	t.Helper()
	text, err := json.Marshal(actual)
	require.NoError(t, err)
	var figures map[string]float64
	require.NoError(t, json.Unmarshal(text, &figures))
	require.NotEmpty(t, expected)
	for name, value := range expected {
		assert.InDelta(t, value, figures[name], 1e-9, name)
	}
}

func TestRiskFiguresMatchEmpyrical(t *testing.T) {
	reference := readJSON[riskFigures](t, "risk_empyrical.json")
	report, err := reference.holdAgainst(t, len(reference.IndexReturns))
	require.NoError(t, err)
	assertFigures(t, reference.Whole, report.Portfolios[0].Net.Performance)
	require.Len(t, report.Portfolios[0].Years, len(reference.Years))
	for i, year := range reference.Years {
		assertFigures(t, year, report.Portfolios[0].Years[i])
	}
	assert.Empty(t, report.Warnings)
}

func TestDaysAfterTheIndexEndsAreNotCountedAsFlat(t *testing.T) {
	reference := readJSON[riskFigures](t, "risk_empyrical.json")
	report, err := reference.holdAgainst(t, reference.ShortIndexReturns)
	require.NoError(t, err)
	assertFigures(t, reference.ShortIndex, report.Portfolios[0].Net.Performance)
	assert.Nil(t, report.Benchmark.Value[len(report.Dates)-1])
	assert.Nil(t, report.Portfolios[0].Years[2].Excess)
	assert.Contains(t, both(report.Warnings...), "000300.SH lacks 99 of the 400 days")

	_, err = reference.holdAgainst(t, 0)
	assert.ErrorContains(t, err, "000300.SH has too few levels")
}

func TestAGapInTheIndexDropsTheReturnsOnBothSidesOfIt(t *testing.T) {
	p := backtest.Measure([]market.Date{0, 1, 2, 3, 4}, []float64{1, 1.1, 1.2, 1.3, 1.3}, []float64{100, 101, nan, 101, 102})
	assert.InDelta(t, 0.5, *p.DailyWinRate, 1e-12)
	assert.InDelta(t, 0.3-0.02, *p.TotalExcess, 1e-12)
}

func TestTheStartingCapitalIsAPeak(t *testing.T) {
	assert.InDelta(t, -0.1, backtest.Measure(nil, []float64{0.9, 0.945, 0.9639}, nil).MaxDrawdown, 1e-12)
}

func TestReturnsCompoundToAYearButNotFromAFewWeeks(t *testing.T) {
	halfYear := slices.Repeat([]float64{1.1}, 127)
	assert.InDelta(t, 0.21, *backtest.Measure(nil, halfYear, nil).AnnualReturn, 1e-12)
	assert.Nil(t, backtest.Measure(nil, halfYear[100:], nil).AnnualReturn)
}
