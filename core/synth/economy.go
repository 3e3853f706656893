package synth

import (
	"math"
	"math/rand/v2"
	"time"

	"tidings/core/market"
)

// IndexTicker is the ticker of World.Index.
const IndexTicker = "000999.SH"

// The common factors' daily returns.
const (
	marketMean         = 0.0003
	marketVolatility   = 0.011
	industryVolatility = 0.007
)

// isTradingDay closes weekends and a simplified set of China's holidays.
func isTradingDay(date market.Date) bool {
	t := date.Time()
	if t.Weekday() == time.Saturday || t.Weekday() == time.Sunday {
		return false
	}
	switch _, month, day := t.Date(); month {
	case time.January:
		return day > 1
	case time.February:
		return day < 10 || day > 16
	case time.May:
		return day > 3
	case time.October:
		return day > 7
	default:
		return true
	}
}

// economy holds the returns that stocks share on the current trading day.
type economy struct {
	random   *rand.Rand
	level    float64
	market   float64
	industry [len(industries)]float64
}

func newEconomy(seed uint64) *economy {
	return &economy{random: newStream(seed, forEconomy, 0), level: 1000}
}

// advance draws the next trading day and returns the index's bar.
func (e *economy) advance(date market.Date) market.Bar {
	e.market = marketMean + marketVolatility*e.random.NormFloat64()
	for i := range e.industry {
		e.industry[i] = industryVolatility * e.random.NormFloat64()
	}
	bar := market.NewBar(date, IndexTicker)
	bar.Values[market.PreClose] = e.level
	e.level = toCents(e.level * (1 + e.market))
	bar.Values[market.Close] = e.level
	return bar
}

// toCents rounds half up, as the exchanges do. The nudge keeps an exact half from
// falling short in binary.
func toCents(yuan float64) float64 { return math.Floor(yuan*100+0.5+1e-7) / 100 }
