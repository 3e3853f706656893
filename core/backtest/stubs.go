package backtest

import (
	"errors"

	"tidings/core/market"
)

// Exchange knows on what terms each stock trades on each day.
type Exchange struct{}

// NewExchange joins prices with their rules.
func NewExchange(prices *market.Prices, execution market.Execution, universe *market.Universe, profiles []market.Security, rules market.Rules) *Exchange {
	return &Exchange{}
}

// Layers trades the layers alone.
func Layers(x *Exchange, s Signal, o Options) (Layered, error) {
	return Layered{}, errors.ErrUnsupported
}

// Run makes the whole report. index holds the benchmark's levels at the time of day of the trades (opens for next-open).
func Run(x *Exchange, s Signal, o Options, index market.Series) (Report, error) {
	return Report{}, errors.ErrUnsupported
}

// Ledger streams every entry.
func Ledger(x *Exchange, s Signal, o Options, visit LedgerVisitor) error {
	return errors.ErrUnsupported
}
