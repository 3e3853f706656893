package backtest_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/core/backtest"
	"tidings/core/market"
)

const stocks, days = 8, 32

// wild is a market of limit moves, suspensions, splits and tied scores, which remembers what it planted.
type wild struct {
	world
	move []int // by cell: +1 at limit-up, -1 at limit-down
}

func drawWild(t *rapid.T) wild {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	w := wild{world: world{stocks: stocks, fields: fields{}, trade: rapid.SampledFrom([]market.Trade{market.SameClose, market.NextClose}).Draw(t, "trade")}}
	cents, factors := slices.Repeat([]int{4000}, stocks), slices.Repeat([]float64{1}, stocks)
	for cell := range stocks * days {
		stock, move, price := cell%stocks, 0, nan
		if random.IntN(8) > 0 {
			if random.IntN(20) == 0 && cents[stock]%2 == 0 {
				cents[stock], factors[stock] = cents[stock]/2, 2*factors[stock]
			}
			percent := 95 + random.IntN(11)
			if slices.Contains(w.traded(stock), true) && random.IntN(4) == 0 {
				move = 2*random.IntN(2) - 1
				percent = 100 + 10*move
			}
			cents[stock] = (cents[stock]*percent + 50) / 100
			price = float64(cents[stock]) / 100
		}
		for f, v := range map[market.Field]float64{market.Close: price, market.AdjFactor: factors[stock], market.TotalCap: float64(1 + cell%5)} {
			w.fields[f] = append(w.fields[f], v)
		}
		w.fields[market.Amount] = append(w.fields[market.Amount], 1e6*random.Float64())
		w.move, w.values = append(w.move, move), append(w.values, []float64{nan, -3, -2, -1, 0, 1, 2, 3}[random.IntN(8)])
	}
	return w
}

func (w wild) traded(stock int) (byDay []bool) {
	for cell := stock; cell < len(w.move); cell += stocks {
		byDay = append(byDay, w.fields[market.Close][cell] > 0)
	}
	return byDay
}

func cellOf(day market.Date, ticker string) int { return int(day-date(0))*stocks + int(ticker[5]-'1') }

func drawOptions(t *rapid.T) backtest.Options {
	k := rapid.IntRange(1, 4).Draw(t, "k")
	return backtest.Options{
		Strategy: rapid.SampledFrom([]string{backtest.StrategyLayers, backtest.StrategyTopK, backtest.StrategyLongShort}).Draw(t, "strategy"),
		Weights:  rapid.SampledFrom([]string{backtest.EqualWeights, backtest.ValueWeights}).Draw(t, "weights"),
		K:        k, Drop: rapid.IntRange(1, k).Draw(t, "drop"), Layers: rapid.IntRange(2, 3).Draw(t, "layers"),
		Hold: rapid.IntRange(1, 25).Draw(t, "hold"), Delay: rapid.IntRange(0, 2).Draw(t, "delay"), Lots: rapid.Bool().Draw(t, "lots"),
		Capital: 500_000, VolumeShare: rapid.SampledFrom([]float64{0, 0.1}).Draw(t, "volume share"),
	}
}

func TestReplayingTheTradesGivesTheCashHoldingsAndCurve(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, o := drawWild(t), drawOptions(t)
		report, e := w.run(t, o), w.ledger(t, o)
		requireNoNaN(t, report)
		for _, portfolio := range report.Portfolios {
			if portfolio.Costs != nil {
				replay(t, w, o.Capital, report.Dates, portfolio, e)
			}
		}
	})
}

// replay keeps its own books, in shares at the quoted closes.
func replay(t *rapid.T, w wild, cash float64, dates []market.Date, portfolio backtest.Portfolio, e entries) {
	capital, paid := cash, 0.0
	var shares, last [stocks]float64
	for i, day := range dates {
		for stock := range shares {
			cell := int(day-date(0))*stocks + stock
			if factors := w.fields[market.AdjFactor]; cell >= stocks {
				shares[stock] *= factors[cell] / factors[cell-stocks]
			}
			if price := w.fields[market.Close][cell]; price > 0 {
				last[stock] = price
			}
		}
		for _, trade := range e.trades {
			if trade.Portfolio == portfolio.Name && trade.Date == day {
				stock, change := cellOf(day, trade.Ticker)%stocks, trade.Shares
				if trade.Side == "sell" {
					change = -change
				}
				shares[stock] += change
				cash -= change*last[stock] + trade.Total()
				paid += trade.Total()
				require.True(t, portfolio.Hypothetical || cash > -1e-4 && shares[stock] > -1e-6, "a long-only portfolio borrows neither money nor shares")
			}
		}
		value, listed := cash, [stocks]float64{}
		for stock, held := range shares {
			value += held * last[stock]
		}
		require.InDelta(t, value/capital, portfolio.Net.Value[i], 1e-9)
		for _, h := range e.holdings {
			if h.Portfolio == portfolio.Name && h.Date == day {
				require.InDelta(t, cash, h.Cash, 1e-4)
				if h.Ticker != "" {
					listed[cellOf(day, h.Ticker)%stocks] = h.Shares
				}
			}
		}
		require.InDeltaSlice(t, shares[:], listed[:], 1e-5)
	}
	require.InDelta(t, paid, portfolio.Costs.Total(), 1e-6)
}

func TestNoBlockedTradeHappensAndNoOrderIsBlockedWithoutCause(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, o := drawWild(t), drawOptions(t)
		e := w.ledger(t, o)
		barrier := func(order backtest.Order) string {
			switch cell := cellOf(order.Date, order.Ticker); {
			case math.IsNaN(w.fields[market.Close][cell]):
				return "suspended"
			case w.move[cell] > 0 && order.Side == "buy":
				return "limit-up"
			case w.move[cell] < 0 && order.Side == "sell":
				return "limit-down"
			}
			return ""
		}
		amounts, orders := map[backtest.Order]float64{}, map[backtest.Order]int{}
		for _, trade := range e.trades {
			require.Empty(t, barrier(trade.Order), "%+v", trade)
			key := backtest.Order{Date: trade.Date, Portfolio: trade.Portfolio, Ticker: trade.Ticker}
			if amounts[key] += trade.Amount; o.VolumeShare > 0 {
				require.LessOrEqual(t, amounts[key], o.VolumeShare*w.fields[market.Amount][cellOf(trade.Date, trade.Ticker)]+1e-4)
			}
			key.Tranche = trade.Tranche
			orders[key]++
			require.Equal(t, 1, orders[key], "T+1: a tranche cannot sell what it bought today")
			if o.Lots && trade.Side == "buy" && o.Strategy != backtest.StrategyLongShort {
				require.InDelta(t, 0, math.Remainder(trade.Shares, 100), 1e-6)
			}
		}
		for _, blocked := range e.blocked {
			if slices.Contains([]string{"suspended", "limit-up", "limit-down"}, blocked.Reason) {
				require.Equal(t, barrier(blocked.Order), blocked.Reason)
			}
		}
	})
}

func TestTopKNeverHoldsMoreThanK(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, o := drawWild(t), drawOptions(t)
		o.Strategy = backtest.StrategyTopK
		held := map[market.Date]int{}
		for _, h := range w.ledger(t, o).holdings {
			held[h.Date]++
			require.LessOrEqual(t, held[h.Date], o.K)
		}
	})
}

func TestARisingTransformThatKeepsTheSignChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, o := drawWild(t), drawOptions(t)
		before := w.ledger(t, o)
		for i, v := range w.values {
			w.values[i] = math.Expm1(v)
		}
		require.Equal(t, before, w.ledger(t, o))
	})
}

func TestChangingTheFutureChangesNoPastTrade(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, other, o := drawWild(t), drawWild(t), drawOptions(t)
		today := rapid.IntRange(5, days-2).Draw(t, "today")
		past := func() []backtest.Trade {
			return slices.DeleteFunc(w.ledger(t, o).trades, func(trade backtest.Trade) bool { return trade.Date > date(today) })
		}
		before := past()
		for f := range w.fields {
			copy(w.fields[f][(today+1)*stocks:], other.fields[f][(today+1)*stocks:])
		}
		// Scores and market values too recent to have been traded on by today are the future as well.
		unused := (today + 1 - w.trade.Lag() - o.Delay) * stocks
		copy(w.values[unused:], other.values[unused:])
		slices.Reverse(w.fields[market.TotalCap][today*stocks:])
		require.ElementsMatch(t, before, past())
	})
}
