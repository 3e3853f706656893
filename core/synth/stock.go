package synth

import (
	"math"
	"math/rand/v2"

	"tidings/core/market"
)

// Daily chances of a corporate event.
const (
	splitChance      = 1.0 / 700
	suspensionChance = 1.0 / 600
	stChance         = 1.0 / 4000
)

// Daily price limits.
const (
	ordinaryLimit = 0.10
	stLimit       = 0.05
)

// stock simulates one security's prices.
type stock struct {
	random                       *rand.Rand
	ticker                       string
	industry                     int
	beta, volatility, floatShare float64
	price, shares, adjFactor     float64
	suspendedDays, stDays        int // still to come
}

func newStock(random *rand.Rand, ticker string, industry int) stock {
	price := toCents(between(random, 8, 60))
	totalCap := 1e10 * math.Exp(0.9*random.NormFloat64())
	return stock{
		random: random, ticker: ticker, industry: industry,
		beta: between(random, 0.7, 1.3), volatility: between(random, 0.012, 0.022), floatShare: between(random, 0.4, 1),
		price: price, shares: math.Round(totalCap / price), adjFactor: 1,
	}
}

// trade returns the next trading day's bar, or false if the stock is suspended.
// The return fromNews falls between the open and the close.
func (s *stock) trade(date market.Date, economy *economy, fromNews float64) (market.Bar, bool) {
	s.stDays = s.nextSpellDay(s.stDays, stChance, 60, 250)
	s.suspendedDays = s.nextSpellDay(s.suspendedDays, suspensionChance, 1, 10)
	if s.suspendedDays > 0 {
		return market.Bar{}, false
	}
	s.maybeSplit()

	limit, isST := ordinaryLimit, 0.0
	if s.stDays > 0 {
		limit, isST = stLimit, 1
	}
	preclose := s.price
	priceAt := func(change float64) float64 { return toCents(preclose * (1 + max(-limit, min(limit, change)))) }
	// 0.6 and 0.8 split the stock's own variance between the night and the day.
	overnight := 0.6 * s.volatility * s.random.NormFloat64()
	change := overnight + 0.8*s.volatility*s.random.NormFloat64() +
		s.beta*economy.market + economy.industry[s.industry] + fromNews
	s.price = priceAt(change)
	floatShares := s.shares * s.floatShare
	turnover := between(s.random, 0.003, 0.015) + 0.4*math.Abs(change)

	bar := market.NewBar(date, s.ticker)
	bar.Values[market.Open] = priceAt(overnight)
	bar.Values[market.High] = priceAt(max(overnight, change) + between(s.random, 0, s.volatility/2))
	bar.Values[market.Low] = priceAt(min(overnight, change) - between(s.random, 0, s.volatility/2))
	bar.Values[market.Close] = s.price
	bar.Values[market.PreClose] = preclose
	bar.Values[market.AdjFactor] = s.adjFactor
	bar.Values[market.Volume] = 100 * math.Ceil(turnover*floatShares/100)
	bar.Values[market.FloatCap] = math.Round(floatShares * s.price)
	bar.Values[market.TotalCap] = math.Round(s.shares * s.price)
	bar.Values[market.IsST] = isST
	return bar, true
}

// nextSpellDay counts a spell's remaining days down, or may start a new spell.
func (s *stock) nextSpellDay(remaining int, startChance float64, shortest, longest int) int {
	starts, length := chance(s.random, startChance), shortest+s.random.IntN(longest-shortest+1)
	if remaining == 0 && starts {
		return length
	}
	return max(0, remaining-1)
}

// maybeSplit sometimes splits a dear stock in two, and merges the shares of one so
// cheap that rounding to cents would swamp its returns.
func (s *stock) maybeSplit() {
	var newPerOld float64
	switch drawn := chance(s.random, splitChance); {
	case drawn && s.price > 15, s.price > 2000:
		newPerOld = 2
	case s.price < 1.5:
		newPerOld = 0.2
	default:
		return
	}
	exRights := toCents(s.price / newPerOld)
	s.adjFactor *= s.price / exRights
	s.price, s.shares = exRights, s.shares*newPerOld
}
