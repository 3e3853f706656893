package evaluate_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/evaluate"
	"tidings/core/market"
)

// reference is what testdata/reference.py wrote.
type reference struct {
	Factor struct {
		Stocks, Horizon      int
		MinStocks            int `json:"min_stocks"`
		Closes, Values, Caps []*float64
		Industries           []string
		Raw, Treated         evaluate.Summary
	}
}

// fixture is the reference's market and factor.
type fixture struct {
	reference
	prices   *market.Prices
	profiles []market.Security
	members  []market.Membership
	values   market.Panel
	options  evaluate.Options
	against  []evaluate.Candidate
	variants int
}

func load(t *testing.T) *fixture {
	t.Helper()
	data, err := os.ReadFile("testdata/reference.json")
	require.NoError(t, err)
	f := &fixture{prices: &market.Prices{}}
	require.NoError(t, json.Unmarshal(data, &f.reference))
	for stock, industry := range f.Factor.Industries {
		ticker := fmt.Sprintf("S%02d", stock)
		f.prices.Tickers = append(f.prices.Tickers, ticker)
		f.profiles = append(f.profiles, market.Security{Ticker: ticker, Industry: industry, AsOf: market.Always, Listed: market.Always, Delisted: market.Never})
	}
	for day := range len(f.Factor.Closes) / f.Factor.Stocks {
		f.prices.Dates = append(f.prices.Dates, market.Date(day))
	}
	panel := func(cells []*float64) market.Panel {
		p := market.NewPanel(f.prices.Dates, f.prices.Tickers)
		for i, cell := range cells {
			if cell != nil {
				p.Values[i] = *cell
			}
		}
		return p
	}
	f.prices.Fields[market.Close], f.prices.Fields[market.TotalCap], f.values = panel(f.Factor.Closes), panel(f.Factor.Caps), panel(f.Factor.Values)
	f.options = evaluate.Options{Horizon: f.Factor.Horizon, MinStocks: f.Factor.MinStocks, Full: true}
	return f
}

func (f *fixture) compare(panels ...market.Panel) (evaluate.Comparison, error) {
	var candidates []evaluate.Candidate
	for i, panel := range panels {
		candidates = append(candidates, evaluate.Candidate{Name: fmt.Sprint("f", i), Values: panel, Trade: market.NextClose})
	}
	return evaluate.Compare(candidates, f.data(), f.options)
}

func (f *fixture) data() evaluate.Data {
	data := evaluate.Data{Prices: f.prices, Profiles: f.profiles, Universe: market.NewUniverse(f.prices, f.profiles), Against: f.against, Variants: f.variants}
	if f.members != nil {
		data.Universe = data.Universe.Of("mine", f.members)
	}
	return data
}

func (f *fixture) test(t require.TestingT) evaluate.Result {
	comparison, err := f.compare(f.values)
	require.NoError(t, err)
	_, err = json.Marshal(comparison)
	require.NoError(t, err, "a result holds no NaN")
	return comparison.Factors[0]
}

func figures(s evaluate.Summary) []float64 {
	return []float64{float64(s.Days), *s.Mean, *s.Deviation, *s.IR, *s.T, *s.PositiveShare}
}

func TestRankICMatchesSciPyAndStatsmodels(t *testing.T) {
	f := load(t)
	assert.InDeltaSlice(t, figures(f.Factor.Treated), figures(f.test(t).RankIC), 1e-9)
	f.options.Raw = true
	assert.InDeltaSlice(t, figures(f.Factor.Raw), figures(f.test(t).RankIC), 1e-9)
}

func TestSTStocksAndOutsidersAreLeftOutAndCounted(t *testing.T) {
	f := load(t)
	f.options.MinStocks = 5
	st := market.NewPanel(f.prices.Dates, f.prices.Tickers)
	without := market.Panel{Dates: st.Dates, Tickers: st.Tickers, Values: slices.Clone(f.values.Values)}
	counts := [2]int{}
	for day := range st.Dates {
		st.Row(day)[0] = 1
		for stock := range counts {
			counts[stock] += market.CountPresent(without.Row(day)[stock : stock+1])
			without.Row(day)[stock] = math.NaN()
		}
	}
	want, err := f.compare(without)
	require.NoError(t, err)

	f.prices.Fields[market.IsST] = st
	for _, ticker := range slices.Delete(slices.Clone(st.Tickers), 1, 2) {
		f.members = append(f.members, market.Membership{Ticker: ticker, From: market.Always, Until: market.Never})
	}
	got := f.test(t)
	assert.Equal(t, want.Factors[0].RankIC, got.RankIC)
	assert.Equal(t, counts, [2]int{got.LeftOut.Of("values of ST stocks"), got.LeftOut.Of("values outside the universe")})
}

func TestASparseFactorSaysSo(t *testing.T) {
	f := load(t)
	assert.False(t, f.test(t).Sparse)
	f.options.MinStocks = 30
	result := f.test(t)
	assert.True(t, result.Sparse)
	assert.Nil(t, result.RankIC.Mean)
	assert.Contains(t, result.Warnings[0], "too sparse for a daily Rank IC")
}

func TestFactorsAreComparedOverThePeriodTheyShare(t *testing.T) {
	f := load(t)
	rows := func(from, to int) market.Panel { return f.values.Align(f.prices.Dates[from:to], f.prices.Tickers) }
	f.options.MinStocks = 5
	late := rows(10, 40).Align(f.prices.Dates, f.prices.Tickers)
	late.Values[0] = 1 // one stock on the first day is no reason to start there
	comparison, err := f.compare(rows(0, 30), late)
	require.NoError(t, err)
	assert.Equal(t, []string{"1970-01-11", "1970-01-30"}, []string{comparison.From, comparison.To})
	assert.Equal(t, comparison.Factors[0].RankIC, comparison.Factors[1].RankIC)

	_, err = f.compare(rows(0, 10), rows(10, 40))
	assert.ErrorContains(t, err, "overlap")
	_, err = f.compare(market.Panel{Dates: []market.Date{0}, Tickers: []string{"OTHER"}, Values: []float64{1}})
	assert.ErrorContains(t, err, "no value on a date and stock with prices")
}

func TestAWeeklyFactorIsJudgedOnItsOwnDates(t *testing.T) {
	f := load(t)
	f.options.MinStocks = 5
	daily := f.values
	var weeks []market.Date
	for week := range slices.Chunk(f.prices.Dates, 3) {
		weeks = append(weeks, week[0])
	}
	f.values = daily.Align(weeks, daily.Tickers)
	result := f.test(t)
	assert.False(t, result.Sparse)
	assert.Empty(t, result.Warnings)
	s, n := result.RankIC, float64(result.RankIC.Days)
	assert.InDelta(t, *s.IR*n/math.Sqrt(n-1), *s.T, 1e-12, "returns that do not overlap need no lags")

	comparison, err := f.compare(daily, f.values)
	require.NoError(t, err)
	assert.Equal(t, result.RankIC, comparison.Factors[0].RankIC, "the daily factor is tested on the weekly one's dates")
	assert.Greater(t, comparison.Factors[0].OwnRankIC.Days, 2*result.RankIC.Days)
	assert.Contains(t, comparison.Warnings[0], "f1 covers the fewest")
}

func TestSnapshotsAndMissingExposuresAreOwnedUpTo(t *testing.T) {
	f := load(t)
	f.profiles = f.profiles[:8]
	for _, ticker := range f.prices.Tickers {
		f.members = append(f.members, market.Membership{Ticker: ticker, From: market.Always, Until: market.Never})
	}
	comparison, err := f.compare(f.values)
	require.NoError(t, err)
	assert.Contains(t, comparison.Factors[0].Warnings[1], "lack an industry")
	assert.Contains(t, comparison.Warnings[0], "16 members of mine have no entry or exit date")
}
