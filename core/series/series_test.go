package series_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/market"
	"tidings/core/series"
)

var (
	start   = market.NewDate(2021, time.January, 1)
	asGiven [2]bool
)

// daily returns 200 days of positive noise.
func daily() series.Pair {
	random := rand.New(rand.NewPCG(1, 1))
	p := series.Pair{Names: [2]string{"a", "b"}}
	for t := range market.Date(200) {
		p.Dates, p.Values[0], p.Values[1] = append(p.Dates, start+t), append(p.Values[0], 1+random.Float64()), append(p.Values[1], 1+random.Float64())
	}
	return p
}

func TestAGapIsRefusedDroppedOrCarriedForward(t *testing.T) {
	p := daily()
	p.Values[0][0], p.Values[1][9], p.Values[1][10], p.Values[1][199] = math.NaN(), math.NaN(), math.NaN(), math.NaN()
	_, err := series.Analyse(p, asGiven, series.Options{})
	assert.ErrorContains(t, err, `"b" has gaps: its value is missing in 2 of 198 periods, first at 2021-01-10; pass --gaps`)

	dropped, err := series.Analyse(p, asGiven, series.Options{Gaps: series.Drop})
	require.NoError(t, err)
	assert.Equal(t, []float64{p.Values[0][8], p.Values[0][11]}, dropped.Tested.Values[0][7:9])
	assert.Equal(t, "2 periods before both series begin or after one ends, 2 periods with a gap", dropped.LeftOut.String())

	carried, err := series.Analyse(p, asGiven, series.Options{Gaps: series.Carry})
	require.NoError(t, err)
	assert.Equal(t, []float64{p.Values[1][8], p.Values[1][8], p.Values[1][11]}, carried.Tested.Values[1][8:11])
	assert.Contains(t, carried.Warnings[0], "has gaps")
	assert.True(t, math.IsNaN(p.Values[1][9]), "the caller's values stay")
}

func TestAbsentRowsAreAGapButHolidaysAndMonthEndsAreNot(t *testing.T) {
	warnings := func(p series.Pair) []string {
		a, err := series.Analyse(p, asGiven, series.Options{})
		require.NoError(t, err)
		return a.Warnings
	}
	assert.Empty(t, warnings(daily().Keep(func(t int) bool { return t < 31 || t > 40 })))
	assert.Contains(t, warnings(daily().Keep(func(t int) bool { return t < 31 || t > 58 }))[0], "the longest is between 2021-01-31 and 2021-03-01")
	monthly := daily()
	for t := range monthly.Dates {
		monthly.Dates[t] = start.AddMonths(t)
	}
	assert.Empty(t, warnings(monthly))
	assert.Len(t, warnings(monthly.Keep(func(t int) bool { return t != 50 })), 1)
}

func TestOnlyThePeriodNeedsALogarithm(t *testing.T) {
	p := daily()
	p.Values[1][3] = -37
	_, err := series.Analyse(p, [2]bool{false, true}, series.Options{})
	assert.ErrorContains(t, err, `"b" is -37 at 2021-01-04, which has no logarithm`)
	a, err := series.Analyse(p, [2]bool{false, true}, series.Options{From: "2021-01-05", To: "2021-03-01"})
	require.NoError(t, err)
	assert.Equal(t, 27+28+1, a.Observations)
	assert.Equal(t, "log b", a.Granger[0].Effect)
	assert.Equal(t, math.Log(p.Values[1][4]), a.Tested.Values[1][0])
}

func TestSeriesOnOtherDatesShareNoPeriod(t *testing.T) {
	p := series.Join([2]string{"a", "b"}, [2]market.Series{{Dates: []market.Date{1, 3}, Values: []float64{1, 2}}, {Dates: []market.Date{2}, Values: []float64{5}}})
	_, err := series.Analyse(p, asGiven, series.Options{})
	assert.ErrorContains(t, err, "never have a value in the same period")
}

func TestRowsArePutOldestFirstAndADateMayNotRepeat(t *testing.T) {
	row := func(day market.Date) series.Row {
		return series.Row{Date: start + day, Names: []string{"a", "b"}, Values: []float64{float64(day), 0}}
	}
	p, err := series.FromRows([]series.Row{row(3), row(1), row(2)}, []int{2, 3, 4})
	require.NoError(t, err)
	assert.Equal(t, []float64{1, 2, 3}, p.Values[0])
	_, err = series.FromRows([]series.Row{row(3), row(1), row(3)}, []int{2, 3, 4})
	assert.ErrorContains(t, err, "lines 2 and 4 are both dated 2021-01-04")
}
