// Package health measures how much data there is over time, and finds gaps and suspicious prices.
package health

import (
	"cmp"
	"slices"

	"tidings/core/market"
)

// Kind is a kind of fault.
type Kind string

// The kinds of fault. Each gives the meaning of a Fault's Value and Against.
const (
	MissingDays Kind = "missing-days" // no stock has a price
	ThinDays    Kind = "thin-days"    // Value stocks have a price, against those before and after
	Weekend     Kind = "weekend"      // Value stocks have a price
	Split       Kind = "split"        // the close is Value, against the one before
	Jump        Kind = "jump"         // the return is Value, against the limit
	BadRange    Kind = "bad-range"    // the high is Value, against the low
	Stale       Kind = "stale"        // the close stays at Value
	Gap         Kind = "gap"          // a stock has no price between two that it has
)

// Kinds lists the kinds, those that concern the whole market first.
func Kinds() []Kind { return []Kind{MissingDays, ThinDays, Weekend, Split, Jump, BadRange, Stale, Gap} }

// Fault is something to check, from a date on for some trading days.
type Fault struct {
	Ticker  string      `json:"ticker,omitempty"`
	Date    market.Date `json:"date"`
	Days    int         `json:"days"`
	Value   float64     `json:"value"`
	Against float64     `json:"against"`

	gravity float64
}

// Finding is the faults of one kind.
type Finding struct {
	Kind   Kind    `json:"kind"`
	Count  int     `json:"count"`
	Stocks int     `json:"stocks"`
	Faults []Fault `json:"faults"` // the gravest, first
}

// Prices is the coverage and the faults of the prices.
type Prices struct {
	Dates    []market.Date `json:"dates"`
	Priced   []int         `json:"priced"` // stocks, by date
	Stocks   int           `json:"stocks"`
	Findings []Finding     `json:"findings"`
	// Unadjusted is set if no column could adjust the closes, as for prices that come adjusted already.
	Unadjusted bool `json:"unadjusted"`
	// OffCalendar counts the dates whose prices are unused, since the calendar has them closed.
	OffCalendar int `json:"off_calendar"`
}

// Fields lists the price fields that CheckPrices reads.
func Fields() []market.Field {
	return append(market.ExecutionFields(), market.High, market.Low, market.IsST)
}

// CheckPrices lists at most so many faults of each kind, and counts them all.
func CheckPrices(prices *market.Prices, profiles []market.Security, rules market.Rules, listed int) Prices {
	p := Prices{Dates: prices.Dates, Stocks: len(prices.Tickers), OffCalendar: prices.OffCalendar}
	p.Unadjusted = !slices.ContainsFunc([]market.Field{market.PreClose, market.AdjClose, market.AdjFactor},
		func(f market.Field) bool { return prices.Fields[f].Values != nil })
	for t := range prices.Dates {
		p.Priced = append(p.Priced, market.CountPresent(prices.Fields[market.Close].Row(t)))
	}
	found := findings{listed: listed, byKind: map[Kind]*collector{}}
	for _, kind := range Kinds() {
		found.byKind[kind] = &collector{Finding{Kind: kind, Faults: []Fault{}}, map[string]bool{}}
	}
	unusual := checkDays(prices.Market, p.Dates, p.Priced, found)
	listings := slices.Repeat([]market.Date{market.Always}, len(prices.Tickers))
	for _, profile := range profiles {
		if stock := market.Find(prices.Tickers, profile.Ticker); stock >= 0 {
			listings[stock] = max(listings[stock], profile.Listed)
		}
	}
	limits := market.NewLimits(prices, market.Close, market.NewUniverse(prices, nil), listings, rules.In(prices.Market))
	checkStocks(prices, limits, unusual, found)
	for _, kind := range Kinds() {
		c := found.byKind[kind]
		c.trim(listed)
		c.Stocks = len(c.tickers)
		p.Findings = append(p.Findings, c.Finding)
	}
	return p
}

type findings struct {
	listed int
	byKind map[Kind]*collector
}

type collector struct {
	Finding
	tickers map[string]bool
}

func (f findings) add(kind Kind, fault Fault) {
	c := f.byKind[kind]
	if c.Count, c.Faults = c.Count+1, append(c.Faults, fault); len(c.Faults)/2 > f.listed {
		c.trim(f.listed)
	}
	if fault.Ticker != "" {
		c.tickers[fault.Ticker] = true
	}
}

func (c *collector) trim(listed int) {
	slices.SortFunc(c.Faults, func(a, b Fault) int {
		return cmp.Or(cmp.Compare(b.gravity, a.gravity), cmp.Compare(a.Date, b.Date), cmp.Compare(a.Ticker, b.Ticker))
	})
	c.Faults = c.Faults[:min(len(c.Faults), listed)]
}
