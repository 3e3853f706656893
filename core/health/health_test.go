package health_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/health"
	"tidings/core/market"
)

// sound returns ten stocks' prices on 120 weekdays, which often touch their limits and never pass them.
func sound(seed uint64) *market.Prices {
	random, p := rand.New(rand.NewPCG(seed, 0)), &market.Prices{Market: market.China, Tickers: []string{"300001.SZ"}}
	for date := market.NewDate(2021, 1, 4); len(p.Dates) < 120; date++ {
		if day := date.Time().Weekday(); day != time.Saturday && day != time.Sunday {
			p.Dates = append(p.Dates, date)
		}
	}
	for i := 1; i < 10; i++ {
		p.Tickers = append(p.Tickers, fmt.Sprintf("60000%d.SH", i))
	}
	for _, field := range []market.Field{market.Close, market.High, market.Low, market.Volume, market.AdjFactor} {
		p.Fields[field] = market.NewPanel(p.Dates, p.Tickers)
	}
	for stock := range p.Tickers {
		price, limit := 30.0, 0.1
		if stock == 0 {
			limit = 0.2
		}
		for t := range p.Dates {
			if t%10 < 5 { // the other days, where faults are planted, are quiet
				price *= 1 + limit*max(min(random.NormFloat64(), 1), -1)
			}
			price = math.Round(100*price+1) / 100
			for field, v := range map[market.Field]float64{
				market.Close: price, market.High: price, market.Low: price - 0.01, market.Volume: float64(1000 + t), market.AdjFactor: 1,
			} {
				p.Fields[field].Row(t)[stock] = v
			}
		}
	}
	return p
}

// scale multiplies a stock's prices, or the given fields, in the rows from <= t < to.
func scale(p *market.Prices, stock, from, to int, by float64, fields ...market.Field) {
	if fields == nil {
		fields = []market.Field{market.Close, market.High, market.Low}
	}
	for t := from; t < to; t++ {
		for _, field := range fields {
			p.Fields[field].Row(t)[stock] *= by
		}
	}
}

// faults writes each fault as its kind, stock, row and days.
func faults(t *testing.T, p *market.Prices) (found []string) {
	t.Helper()
	rules, err := market.ReadRules("absent.toml")
	require.NoError(t, err)
	for _, finding := range health.CheckPrices(p, nil, rules, 100).Findings {
		for _, f := range finding.Faults {
			row, _ := slices.BinarySearch(p.Dates, f.Date)
			found = append(found, fmt.Sprintf("%s %s %d+%d", finding.Kind, f.Ticker, row, f.Days))
		}
	}
	return found
}

func TestPlantedFaultsAreFoundAndNothingElse(t *testing.T) {
	nan := math.NaN()
	for seed := range uint64(5) {
		p := sound(seed)
		require.Empty(t, faults(t, p))

		scale(p, 1, 17, 120, 0.5) // a split without its factor
		scale(p, 2, 17, 120, 0.5) // and with it
		scale(p, 2, 17, 120, 2, market.AdjFactor)
		scale(p, 3, 27, 28, 10)    // a slipped decimal point
		scale(p, 0, 37, 120, 1.15) // within ChiNext's limit
		scale(p, 4, 37, 120, 1.15) // and beyond the main board's
		scale(p, 5, 47, 48, 1.05, market.Low)
		scale(p, 6, 56, 59, nan)
		scale(p, 6, 59, 120, 1.4) // no limit is assumed after a suspension
		for day := 66; day <= 68; day++ {
			for _, field := range []market.Field{market.Close, market.High, market.Low, market.Volume} {
				p.Fields[field].Row(day)[7] = p.Fields[field].Row(65)[7]
				p.Fields[field].Row(day)[8] = p.Fields[field].Row(65)[8]
			}
			p.Fields[market.Volume].Row(day)[8] = 0 // a suspension is not stale
		}
		for stock := range p.Tickers {
			if scale(p, stock, 76, 78, nan); stock > 2 {
				scale(p, stock, 87, 88, nan)
			}
		}
		scale(p, 9, 0, 7, nan) // a debut has no limit
		scale(p, 9, 8, 120, 3)
		assert.ElementsMatch(t, []string{
			"split 600001.SH 17+1", "jump 600003.SH 27+1", "jump 600003.SH 28+1", "jump 600004.SH 37+1", "bad-range 600005.SH 47+1",
			"gap 600006.SH 56+3", "stale 600007.SH 65+4", "missing-days  76+2", "thin-days  87+1",
		}, faults(t, p))
	}
}

func TestAMissingMonthAWeekendAndAShortLastDayAreFound(t *testing.T) {
	p := sound(0)
	for day := 60; day < 120; day++ {
		p.Dates[day] += 28
	}
	p.Dates[4]++ // from Friday
	for stock := range 8 {
		scale(p, stock, 119, 120, math.NaN())
	}
	assert.ElementsMatch(t, []string{"missing-days  60+20", "weekend  4+1", "thin-days  119+1"}, faults(t, p))
}

func TestWithoutLimitsOnlyWildMovesCount(t *testing.T) {
	p := sound(0)
	p.Market = market.US
	scale(p, 1, 17, 120, 0.7)
	scale(p, 2, 17, 120, 0.25)
	assert.Equal(t, []string{"split 600002.SH 17+1"}, faults(t, p))
}

func TestTheGravestAreListedAndAllAreCounted(t *testing.T) {
	p := sound(0)
	for stock := 1; stock < 10; stock++ {
		scale(p, stock, 11*stock, 12*stock, math.NaN())
	}
	findings := health.CheckPrices(p, nil, market.Rules{}, 2).Findings
	gaps := findings[slices.Index(health.Kinds(), health.Gap)]
	assert.Equal(t, 9, gaps.Count)
	require.Len(t, gaps.Faults, 2)
	assert.Equal(t, []int{9, 8}, []int{gaps.Faults[0].Days, gaps.Faults[1].Days})
}

func TestTextsCountOnceInTheMonthOfTheMarketsClock(t *testing.T) {
	census := health.NewCensus("news", market.China)
	lateJanuary := time.Date(2021, 1, 31, 16, 0, 0, 0, time.UTC) // February in Shanghai
	census.Add(lateJanuary, "A", true)
	census.Add(lateJanuary, "B", false)
	census.Add(lateJanuary, "A", true)
	census.Add(lateJanuary.AddDate(0, 2, 0), "", true)
	census.Add(time.Time{}, "C", true)
	assert.Equal(t, health.Corpus{Name: "news", Texts: 4, Undated: 1, NoTicker: 1, Stocks: 3, Unpriced: []string{"B"}, Months: []health.Month{
		{Start: market.NewDate(2021, 2, 1), Texts: 2, Stocks: 2}, {Start: market.NewDate(2021, 3, 1)}, {Start: market.NewDate(2021, 4, 1), Texts: 1},
	}}, census.Result([]string{"A", "C"}))
}
