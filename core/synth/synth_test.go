package synth_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/core/market"
	"tidings/core/synth"
)

func generate(t require.TestingT, config synth.Config) synth.World {
	world, err := synth.Generate(config)
	require.NoError(t, err)
	return world
}

func TestAShorterWorldIsAPrefixOfALongerOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config := synth.Demo()
		config.Seed = rapid.Uint64().Draw(t, "seed")
		config.Stocks, config.Days = 3, rapid.IntRange(1, 30).Draw(t, "days")
		short := generate(t, config)
		config.Days += rapid.IntRange(1, 200).Draw(t, "more days")
		long := generate(t, config)

		// Printed, since NaN equals nothing.
		assert.Equal(t, fmt.Sprint(short.Bars), fmt.Sprint(long.Bars[:len(short.Bars)]))
		assert.Equal(t, fmt.Sprint(short.Index), fmt.Sprint(long.Index[:len(short.Index)]))
		assert.Equal(t, fmt.Sprint(short.Texts), fmt.Sprint(long.Texts[:len(short.Texts)]))
		last := short.Index[len(short.Index)-1].Date
		if len(long.Texts) > len(short.Texts) {
			assert.Greater(t, market.DateOf(long.Texts[len(short.Texts)].Published), last)
		}
	})
}

func TestBarsObeyTheExchangeAndHoldEveryKindOfEvent(t *testing.T) {
	world := generate(t, synth.Demo())
	dayOf := tradingDayIndex(world)
	previous := map[string]market.Bar{}
	events := map[string]int{}
	for _, bar := range world.Bars {
		v := bar.Values
		limit := 0.1 - 0.05*v[market.IsST]
		require.True(t, v[market.Low] <= min(v[market.Open], v[market.Close]), bar)
		require.True(t, v[market.High] >= max(v[market.Open], v[market.Close]), bar)
		require.True(t, v[market.High] < v[market.PreClose]*(1+limit)+0.0051, bar)
		require.True(t, v[market.Low] > v[market.PreClose]*(1-limit)-0.0051, bar)
		before, isListed := previous[bar.Ticker]
		previous[bar.Ticker] = bar
		switch {
		case !isListed && dayOf[bar.Date] > 10:
			events["late listing"]++
		case !isListed:
		case v[market.AdjFactor] != before.Values[market.AdjFactor]:
			events["split"]++
		case dayOf[bar.Date] > dayOf[before.Date]+1:
			events["suspension"]++
		case v[market.IsST] > before.Values[market.IsST]:
			events["ST spell"]++
		}
		if isListed {
			require.InEpsilon(t, before.Values[market.Close]*before.Values[market.AdjFactor],
				v[market.PreClose]*v[market.AdjFactor], 1e-12)
		}
	}
	assert.Len(t, events, 4, events)
	assert.Len(t, world.Securities, len(previous))
}

func TestTheDemoTradesOnWeekdaysOutsideHolidaysFor3Years(t *testing.T) {
	world := generate(t, synth.Demo())
	assert.Equal(t, "2021-01-04", world.Index[0].Date.String())
	assert.Equal(t, "2023-12-29", world.Index[len(world.Index)-1].Date.String())
	days := tradingDayIndex(world)
	assert.NotContains(t, days, market.NewDate(2021, time.October, 5))
	assert.NotContains(t, days, market.NewDate(2021, time.March, 6))
}

func TestTextsAreDistinctInTimeOrderAndMislabelledAsOftenAsAsked(t *testing.T) {
	world := generate(t, synth.Demo())
	assert.InDelta(t, 15000, len(world.Texts), 1000)
	titles, hours, weekdays := map[string]bool{}, map[int]bool{}, map[time.Weekday]bool{}
	var wrong, bareDates float64
	for i, text := range world.Texts {
		titles[text.Title], hours[text.Published.Hour()], weekdays[text.Published.Weekday()] = true, true, true
		require.Contains(t, []string{"-1", "0", "1"}, text.Label)
		require.False(t, text.Published.Before(world.Texts[max(0, i-1)].Published))
		if text.Label != strconv.Itoa(world.Tones[i]) {
			wrong++
		}
		if text.DateOnly {
			bareDates++
			require.Equal(t, "23:59:59", text.Published.Format(time.TimeOnly))
		}
	}
	assert.Len(t, titles, len(world.Texts))
	assert.Len(t, hours, 24)
	assert.Len(t, weekdays, 7)
	assert.Positive(t, bareDates)
	assert.InDelta(t, synth.Demo().LabelNoise, wrong/float64(len(world.Texts)), 0.01)
}

func TestSignalChangesNoText(t *testing.T) {
	config := synth.Demo()
	config.Stocks = 5
	planted := generate(t, config)
	config.Signal = 0
	assert.Equal(t, planted.Texts, generate(t, config).Texts)
}

func TestTheLargestMarketHasDistinctTickersAndNames(t *testing.T) {
	config := synth.Demo()
	config.Stocks, config.Days = synth.MaxStocks, 1
	seen := map[string]bool{}
	for _, security := range generate(t, config).Securities {
		require.Regexp(t, `^(60[0-3]\d{3}\.SH|00[0-3]\d{3}\.SZ)$`, security.Ticker)
		require.False(t, seen[security.Ticker] || seen[security.Name], security)
		seen[security.Ticker], seen[security.Name] = true, true
	}
}

func TestMembersComeAndGoWithoutOverlap(t *testing.T) {
	members := generate(t, synth.Demo()).Members
	lastExit := map[string]market.Date{}
	for _, spell := range members {
		require.Less(t, spell.From, spell.Until)
		require.Greater(t, spell.From, lastExit[spell.Ticker])
		lastExit[spell.Ticker] = spell.Until
	}
	assert.True(t, slices.ContainsFunc(members, func(m market.Membership) bool { return m.Until != market.Never }))
	assert.Greater(t, members[len(members)-1].From, members[0].From)
}

func TestAnImpossibleConfigIsRefusedByName(t *testing.T) {
	for name, spoil := range map[string]func(*synth.Config){
		"Stocks":     func(c *synth.Config) { c.Stocks = 0 },
		"Days":       func(c *synth.Config) { c.Days = -1 },
		"NewsPerDay": func(c *synth.Config) { c.NewsPerDay = math.Inf(1) },
		"Signal":     func(c *synth.Config) { c.Signal = math.NaN() },
		"LabelNoise": func(c *synth.Config) { c.LabelNoise = 1.5 },
	} {
		config := synth.Demo()
		spoil(&config)
		_, err := synth.Generate(config)
		assert.ErrorContains(t, err, name)
	}
}

func BenchmarkGenerate4000StocksFor5Years(b *testing.B) {
	config := synth.Demo()
	config.Stocks, config.Days = 4000, 1250
	for b.Loop() {
		generate(b, config)
	}
}
