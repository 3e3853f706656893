package backtest

import "tidings/core/market"

// Order is what a trade and a blocked order have in common.
type Order struct {
	Date      market.Date `json:"date"`
	Portfolio string      `json:"portfolio"`
	Tranche   int         `json:"tranche" doc:"From 1"`
	Ticker    string      `json:"ticker"`
	Side      string      `json:"side" enum:"buy,sell" doc:"A short sale is a sell, and its cover a buy"`
	Shares    float64     `json:"shares" doc:"At the day's quoted price"`
	Price     float64     `json:"price" doc:"As quoted, before slippage; the last one of a stock that is not trading, or 0 if there is none"`
	Amount    float64     `json:"amount" doc:"Shares times price"`
}

// Costs is money paid for trading, by kind.
type Costs struct {
	Commission float64 `json:"commission"`
	StampDuty  float64 `json:"stamp_duty"`
	Slippage   float64 `json:"slippage"`
	AllIn      float64 `json:"all_in" doc:"The one cost that replaces the others, if it was asked for"`
}

// Total adds up the kinds.
func (c Costs) Total() float64 { return c.Commission + c.StampDuty + c.Slippage + c.AllIn }

// Trade is an order, or the part of one, that was filled.
type Trade struct {
	Order
	Costs
}

// Blocked is an order, or the part of one, that was not filled.
type Blocked struct {
	Order
	Reason string `json:"reason"`
}

// Holding is a portfolio's position in a stock after a day's trades. A day
// without any has one Holding with no ticker, so that its cash is still given.
type Holding struct {
	Date      market.Date `json:"date"`
	Portfolio string      `json:"portfolio"`
	Ticker    string      `json:"ticker"`
	Shares    float64     `json:"shares" doc:"Negative if short. Dividends are reinvested, so they add shares as splits do"`
	Price     float64     `json:"price"`
	Amount    float64     `json:"amount" doc:"Shares times price"`
	Weight    float64     `json:"weight" doc:"The amount as a share of the portfolio's value"`
	Cash      float64     `json:"cash" doc:"The whole portfolio's"`
	Status    string      `json:"status" doc:"Empty, suspended or delisted"`
}

// LedgerVisitor receives a ledger's entries. A nil function skips its kind, and an error ends the ledger.
type LedgerVisitor struct {
	Trade   func(Trade) error
	Blocked func(Blocked) error
	Holding func(Holding) error
}
