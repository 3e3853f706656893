package synth_test

import (
	"sort"
	"testing"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/gonum/stat"

	"tidings/core/market"
	"tidings/core/synth"
)

func tradingDayIndex(world synth.World) map[market.Date]int {
	index := map[market.Date]int{}
	for day, bar := range world.Index {
		index[bar.Date] = day
	}
	return index
}

// study measures a world without the packages that will be tested against it.
type study struct {
	days     int
	adjusted map[string][]float64 // closes by ticker and day; 0 if absent
	factor   map[string][]float64
}

// newStudy sums weight(tone) over the last window days, decaying in a straight line.
func newStudy(world synth.World, window int, weight func(tone int) float64) study {
	s := study{len(world.Index), map[string][]float64{}, map[string][]float64{}}
	for _, security := range world.Securities {
		s.adjusted[security.Ticker], s.factor[security.Ticker] = make([]float64, s.days), make([]float64, s.days)
	}
	dayOf := tradingDayIndex(world)
	for _, bar := range world.Bars {
		s.adjusted[bar.Ticker][dayOf[bar.Date]] = bar.Values[market.Close] * bar.Values[market.AdjFactor]
	}
	for i, text := range world.Texts {
		first := sort.Search(s.days, func(day int) bool {
			return text.Published.Before(market.China.Close(world.Index[day].Date))
		})
		for day := first; day < s.days; day++ {
			age := int(world.Index[day].Date - world.Index[first].Date)
			if age >= window {
				break
			}
			s.factor[text.Tickers[0]][day] += weight(world.Tones[i]) * float64(window-age) / float64(window)
		}
	}
	return s
}

// rankIC is the mean Spearman correlation of day T's factor with the return from
// the close of T+delay.
func (s study) rankIC(delay, horizon int) float64 {
	var daily []float64
	for day := 20; day+delay+horizon < s.days; day++ {
		var factor, forward []float64
		for ticker, closes := range s.adjusted {
			entry, exit := closes[day+delay], closes[day+delay+horizon]
			if value := s.factor[ticker][day]; value != 0 && entry > 0 && exit > 0 {
				factor, forward = append(factor, value), append(forward, exit/entry)
			}
		}
		daily = append(daily, stat.Correlation(ranks(factor), ranks(forward), nil))
	}
	return stat.Mean(daily, nil)
}

// ranks returns twice the average ranks.
func ranks(values []float64) []float64 {
	sorted := append([]float64(nil), values...)
	sort.Float64s(sorted)
	ranked := make([]float64, len(values))
	for i, value := range values {
		above := sort.Search(len(sorted), func(j int) bool { return sorted[j] > value })
		ranked[i] = float64(sort.SearchFloat64s(sorted, value) + above)
	}
	return ranked
}

func byTone(tone int) float64 { return float64(tone) }

func TestTheDemosTrueTonesHaveARankICNearOneTenth(t *testing.T) {
	tones := newStudy(generate(t, synth.Demo()), 30, byTone)
	for _, horizon := range []int{5, 20} {
		ic := tones.rankIC(1, horizon)
		t.Logf("horizon %d: %.4f", horizon, ic)
		assert.InDelta(t, 0.1, ic, 0.02)
	}
}

func TestWithoutSignalOnlyLookingAheadPays(t *testing.T) {
	config := synth.Demo()
	config.Signal, config.Stocks = 0, 300
	world := generate(t, config)

	// The tolerances are about three standard errors.
	assert.InDelta(t, 0, newStudy(world, 30, byTone).rankIC(1, 5), 0.015, "tones")
	assert.InDelta(t, 0, newStudy(world, 30, func(int) float64 { return 1 }).rankIC(1, 5), 0.015, "counts")
	fresh := newStudy(world, 1, byTone)
	assert.InDelta(t, 0, fresh.rankIC(0, 1), 0.02, "traded at the first close after the news")
	assert.Greater(t, fresh.rankIC(-1, 1), 0.5, "traded one close earlier")
}
