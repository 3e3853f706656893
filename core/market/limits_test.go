package market_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/market"
)

func builtInRules(t *testing.T) market.Rules {
	t.Helper()
	rules, err := market.ReadRules(filepath.Join(t.TempDir(), "rules.toml"))
	require.NoError(t, err)
	return rules
}

// quoted is a stock on consecutive days, the last of which is tested.
type quoted struct {
	ticker string
	last   market.Date
	age    int // days since its listing plus one; 0 if unknown
	fields map[market.Field][]float64
}

func (q quoted) blocks(t *testing.T, buying bool) (blocked, estimated bool) {
	t.Helper()
	days := len(q.fields[market.Close])
	prices := &market.Prices{Tickers: []string{q.ticker}}
	for day := range days {
		prices.Dates = append(prices.Dates, q.last-market.Date(days-1-day))
	}
	for f, values := range q.fields {
		prices.Fields[f] = market.Panel{Dates: prices.Dates, Tickers: prices.Tickers, Values: values}
	}
	listed := market.Always
	if q.age > 0 {
		listed = q.last - market.Date(q.age-1)
	}
	day := market.NewLimits(prices, market.Close, market.NewUniverse(prices, nil), []market.Date{listed}, builtInRules(t)).On(days - 1)
	return day.Blocks(0, buying)
}

func TestLimitPricesFollowBoardDateStatusAndListing(t *testing.T) {
	const none = 0
	for _, c := range []struct {
		name, ticker, date string
		st                 float64
		age                int
		preclose, down, up float64
	}{
		{"half up", "600000.SH", "2021-03-01", 0, 0, 15.25, 13.73, 16.78},
		{"a penny stock", "000002.SZ", "2021-03-01", 0, 0, 0.34, 0.31, 0.37},
		{"ST", "000002.SZ", "2026-07-03", 1, 0, 10.1, 9.60, 10.61},
		{"ST after its reform", "000002.SZ", "2026-07-06", 1, 0, 10, 9, 11},
		{"ChiNext", "300001.SZ", "2020-08-21", 0, 0, 10, 9, 11},
		{"ChiNext after its reform", "300001.SZ", "2020-08-24", 1, 0, 10, 8, 12},
		{"STAR", "688001.SH", "2020-01-06", 0, 0, 10, 8, 12},
		{"Beijing rounds inward", "830001.BJ", "2022-03-01", 0, 0, 10.06, 7.05, 13.07},
		{"a first day", "600000.SH", "2021-03-01", 0, 1, 10, 6.4, 14.4},
		{"a second day", "600000.SH", "2021-03-02", 0, 2, 10, 9, 11},
		{"a fifth free day", "600000.SH", "2023-04-14", 0, 5, 10, none, none},
		{"a sixth day", "600000.SH", "2023-04-17", 0, 8, 10, 9, 11},
		{"listed just before the reform", "300001.SZ", "2020-08-24", 0, 4, 10, 8, 12},
		{"no board", "510300.SH", "2021-03-01", 0, 0, 10, none, none},
	} {
		last, err := market.ParseDate(c.date)
		require.NoError(t, err)
		blocks := func(price float64, buying bool) bool {
			blocked, estimated := quoted{c.ticker, last, c.age, map[market.Field][]float64{market.Close: {price}, market.PreClose: {c.preclose}, market.IsST: {c.st}}}.blocks(t, buying)
			assert.False(t, estimated, c.name)
			return blocked
		}
		if c.up == none {
			assert.False(t, blocks(30, true) || blocks(3, false), c.name)
			continue
		}
		assert.Equal(t, []bool{true, false, false}, []bool{blocks(c.up, true), blocks(c.up-0.01, true), blocks(c.up, false)}, c.name)
		assert.Equal(t, []bool{true, false, false}, []bool{blocks(c.down, false), blocks(c.down+0.01, false), blocks(c.down, true)}, c.name)
	}
}

func TestTheBestEvidenceOfALimitIsUsed(t *testing.T) {
	type fields = map[market.Field][]float64
	nan := math.NaN()
	for name, c := range map[string]struct {
		fields             fields
		blocked, estimated bool
	}{
		"a supplied limit below the table's":  {fields{market.Close: {10, 10.2}, market.LimitUp: {nan, 10.2}}, true, false},
		"a supplied limit above the table's":  {fields{market.Close: {10, 11}, market.LimitUp: {nan, 12}}, false, false},
		"the table where none is supplied":    {fields{market.Close: {10, 11}, market.LimitUp: {12, nan}}, true, false},
		"the last close before a suspension":  {fields{market.Close: {10, nan, 11}, market.AdjFactor: {1, nan, 1}}, true, false},
		"an ex-rights day by factor":          {fields{market.Close: {10, 5.5}, market.AdjFactor: {1, 2}}, true, false},
		"an ex-rights day by adjusted close":  {fields{market.Close: {10, 5.5}, market.AdjClose: {5, 5.5}}, true, false},
		"a first price":                       {fields{market.Close: {nan, 11}}, false, false},
		"adjusted, closing at the high":       {fields{market.Close: {7.1234, 7.8331}, market.High: {8, 7.8331}}, true, true},
		"adjusted, having traded higher":      {fields{market.Close: {7.1234, 7.8331}, market.High: {8, 7.8399}}, false, true},
		"adjusted, with an adjusted preclose": {fields{market.Close: {7.8331}, market.PreClose: {7.1234}}, true, true},
		"adjusted, short of the tolerance":    {fields{market.Close: {7.1234, 7.81}}, false, true},
	} {
		blocked, estimated := quoted{"600000.SH", market.NewDate(2021, 3, 3), 0, c.fields}.blocks(t, true)
		assert.Equal(t, []bool{c.blocked, c.estimated}, []bool{blocked, estimated}, name)
	}
}

func TestHighsAndLowsAreReadOnlyForClosesThatMayBeAdjusted(t *testing.T) {
	reads := func(supplied ...market.Field) []market.Field {
		return market.TradingFields(func(f market.Field) bool { return slices.Contains(supplied, f) })
	}
	assert.Subset(t, reads(market.Close, market.High, market.Low), []market.Field{market.High, market.Low})
	assert.NotContains(t, reads(market.Close, market.High, market.PreClose), market.High)
}

func TestAnEditedTableOfRulesIsUsedAndABadOneExplained(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rules.toml")
	edit := func(old, replacement string) (market.Rules, error) {
		require.NoError(t, os.WriteFile(path, []byte(strings.Replace(string(market.RulesFile()), old, replacement, 1)), 0o600))
		return market.ReadRules(path)
	}
	rules, err := edit("rate = 0.0005", "rate = 0.0002")
	require.NoError(t, err)
	assert.Equal(t, []float64{0.001, 0.0002}, []float64{rules.Duty(market.NewDate(2023, 8, 27)), rules.Duty(market.NewDate(2023, 8, 28))})
	assert.Zero(t, rules.In(market.US))

	for message, change := range map[string][2]string{
		`board "Main": limits, entry 1: 10 is not a share`: {"limit = 0.10", "limit = 10"},
		"listings, entry 3: the dates must rise":           {"2023-04-10", "2013-04-10"},
		"unknown key board.lot_size":                       {"lot_shares = 100", "lot_size = 100"},
		"rules.toml: line 9":                               {"2023-08-28", "2023-18-28"},
		"an earlier board has one of its codes":            {`["30"]`, `["60"]`},
		"there is no [[board]]":                            {string(market.RulesFile()), ""},
	} {
		_, err := edit(change[0], change[1])
		assert.ErrorContains(t, err, message)
	}
}
