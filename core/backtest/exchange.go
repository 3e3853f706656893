package backtest

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"

	"tidings/core/market"
)

// Exchange knows on what terms each stock trades on each day. It is safe for concurrent use.
type Exchange struct {
	prices    *market.Prices
	execution market.Execution
	universe  *market.Universe
	rules     market.Rules
	limits    *market.Limits
	quoted    market.Field // the price at which orders are filled
	delisted  []market.Date
	// lottery breaks ties. Being a hash of the ticker, it favours no board and ignores the order of the data.
	lottery []uint64
}

// NewExchange joins prices with their rules. trade is the timing that execution was made with.
func NewExchange(prices *market.Prices, execution market.Execution, trade market.Trade, universe *market.Universe, profiles []market.Security, rules market.Rules) *Exchange {
	x := &Exchange{prices: prices, execution: execution, universe: universe, rules: rules.In(prices.Market), quoted: market.Close}
	if trade == market.NextOpen {
		x.quoted = market.Open
	}
	listed := slices.Repeat([]market.Date{market.Always}, len(prices.Tickers))
	x.delisted = slices.Repeat([]market.Date{market.Never}, len(prices.Tickers))
	for _, profile := range profiles {
		if stock := market.Find(prices.Tickers, profile.Ticker); stock >= 0 {
			listed[stock], x.delisted[stock] = max(listed[stock], profile.Listed), min(x.delisted[stock], profile.Delisted)
		}
	}
	x.limits = market.NewLimits(prices, x.quoted, universe, listed, x.rules)
	for _, ticker := range prices.Tickers {
		digest := sha256.Sum256([]byte(ticker))
		x.lottery = append(x.lottery, binary.BigEndian.Uint64(digest[:]))
	}
	return x
}

// admit completes the options, and refuses those that the data cannot support.
func (x *Exchange) admit(o Options) (Options, error) {
	o, err := o.Completed()
	switch {
	case err != nil:
		return o, err
	case o.Weights == ValueWeights && !x.universe.HasSizes:
		return o, errors.New("--weights value needs a total_cap or float_cap column in the prices; import one, or use equal weights")
	case o.VolumeShare > 0 && !x.has(market.Amount) && (x.prices.Market != market.US || !x.has(market.Volume)):
		return o, errors.New("--volume-share needs an amount column (money traded) in the prices; volume will do only for US stocks, as Chinese vendors count it in shares or in lots")
	}
	return o, nil
}

// limited reports whether price limits apply.
func (x *Exchange) limited(o Options) bool { return !o.NoLimits && len(x.rules.Boards) > 0 }

func (x *Exchange) has(f market.Field) bool { return x.prices.Fields[f].Values != nil }

// rows returns the number of rows whose execution day is in the data.
func (x *Exchange) rows() int { return len(x.prices.Dates) - x.execution.Lag }

func (x *Exchange) date(row int) market.Date { return x.prices.Dates[row+x.execution.Lag] }

// quote returns the price as the exchange showed it.
func (x *Exchange) quote(row, stock int) float64 {
	return x.prices.Fields[x.quoted].Get(row+x.execution.Lag, stock)
}

// amount returns the money that the whole market traded in a stock, or 0 if that is unknown.
func (x *Exchange) amount(row, stock int) float64 {
	day := row + x.execution.Lag
	if amount := x.prices.Fields[market.Amount].Get(day, stock); amount > 0 {
		return amount
	}
	if shares := x.prices.Fields[market.Volume].Get(day, stock); shares > 0 && x.prices.Market == market.US {
		return shares * x.quote(row, stock)
	}
	return 0
}

// size returns the market value on the day before the execution, or 0 if that is unknown.
func (x *Exchange) size(row, stock int) float64 {
	if day := row + x.execution.Lag - 1; day >= 0 {
		if value := x.universe.Cap(day, stock); value > 0 {
			return value
		}
	}
	return 0
}

// absence says why a stock is not trading.
func (x *Exchange) absence(row, stock int) obstacle {
	if x.date(row) >= x.delisted[stock] {
		return delisted
	}
	return suspended
}

// patience is the most trading days without a trade after which a holding is still expected to sell.
const patience = 20

// frozen reports whether a stock was known before the execution to be delisted or long suspended.
func (x *Exchange) frozen(row, stock int, executed market.Date) bool {
	if executed >= x.delisted[stock] && !x.execution.Tradable(row, stock) {
		return true
	}
	for before := row - 1; before >= max(row-1-patience, 0); before-- {
		if x.execution.Tradable(before, stock) {
			return false
		}
	}
	return true
}
