package evaluate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tidings/core/backtest"
	"tidings/core/market"
)

// Options say how factors are tested. A zero field takes its default.
type Options struct {
	Horizon    int      `json:"horizon,omitempty" doc:"Trading days of the forward return; if absent from a result, until the next rebalancing"`
	Rebalance  string   `json:"rebalance,omitempty" doc:"daily, weekly or monthly"`
	Universe   string   `json:"universe,omitempty" doc:"An imported universe, several joined by +, or all"`
	NewDays    *int     `json:"new_days,omitempty" doc:"Calendar days for which a newly listed stock is left out"`
	Raw        bool     `json:"raw,omitempty" doc:"No clipping, neutralising or standardising"`
	Neutralise string   `json:"neutralise,omitempty" doc:"both, industry, size or none"`
	Against    []string `json:"against,omitempty" doc:"Factors to orthogonalise against; controls stands for the control factors"`
	MinStocks  int      `json:"min_stocks,omitempty" doc:"The fewest stocks that give a date a result"`
	From       string   `json:"from,omitempty" doc:"YYYY-MM-DD"`
	To         string   `json:"to,omitempty" doc:"YYYY-MM-DD"`
	Full       bool     `json:"full,omitempty" doc:"Add the layers as portfolios, the Rank IC by industry, size and universe, and its decay"`

	Trading backtest.Options `json:"trading,omitzero"`
}

// The defaults of Options. The horizon is the first paper's.
const (
	DefaultHorizon   = 20
	DefaultMinStocks = 30
	DefaultNewDays   = 90
)

// The rebalancing schedules.
const (
	Daily   = "daily"
	Weekly  = "weekly"
	Monthly = "monthly"
)

// What a factor can be neutralised on.
const (
	OnBoth     = "both"
	OnIndustry = "industry"
	OnSize     = "size"
	OnNothing  = "none"
)

// Completed checks the options and fills in the defaults.
func (o Options) Completed() (_ Options, err error) {
	// The long-short trades on the sign of a score, which any treatment would change.
	o.Raw = o.Raw || o.Trading.Strategy == backtest.StrategyLongShort && o.Neutralise == ""
	if o.Raw && cmp.Or(o.Neutralise, OnNothing) != OnNothing {
		return o, errors.New("--raw leaves the values as they are, so it cannot go with --neutralise")
	} else if o.Raw {
		o.Neutralise = OnNothing
	}
	o.Rebalance, o.Universe, o.Neutralise = cmp.Or(o.Rebalance, Daily), cmp.Or(o.Universe, market.AllStocks), cmp.Or(o.Neutralise, OnBoth)
	o.MinStocks, o.NewDays = cmp.Or(o.MinStocks, DefaultMinStocks), cmp.Or(o.NewDays, new(DefaultNewDays))
	if o.Rebalance == Daily {
		o.Horizon = cmp.Or(o.Horizon, DefaultHorizon)
	}
	switch {
	case o.Horizon < 0 || o.Horizon > 1000:
		return o, errors.New("--horizon must be between 1 and 1000 trading days")
	case !slices.Contains([]string{Daily, Weekly, Monthly}, o.Rebalance):
		return o, fmt.Errorf("--rebalance is daily, weekly or monthly, not %q", o.Rebalance)
	case !slices.Contains([]string{OnBoth, OnIndustry, OnSize, OnNothing}, o.Neutralise):
		return o, fmt.Errorf("--neutralise is both, industry, size or none, not %q", o.Neutralise)
	case o.MinStocks < 2:
		return o, errors.New("--min-stocks must be at least 2")
	case *o.NewDays < 0 || *o.NewDays > 3660:
		return o, errors.New("--new-days must be between 0 and 3660 calendar days")
	}
	if o.Trading, err = o.Trading.Completed(); err != nil {
		return o, err
	}
	o.Trading.Hold, o.Trading.MinStocks = cmp.Or(o.periodDays(), o.Horizon), max(o.MinStocks, o.Trading.Layers)
	_, _, err = o.period()
	return o, err
}

// periodDays returns the usual trading days between weekly or monthly rebalancings, and 0 for daily ones.
func (o Options) periodDays() int { return map[string]int{Weekly: 5, Monthly: 21}[o.Rebalance] }

// Return names the forward return, as in "20-day return".
func (o Options) Return() string {
	if o.Horizon == 0 {
		return o.Rebalance + " return"
	}
	return fmt.Sprintf("%d-day return", o.Horizon)
}

func (o Options) period() (from, to market.Date, err error) {
	from, to = market.Always, market.Never
	if o.From != "" {
		from, err = market.ParseDate(o.From)
	}
	if o.To != "" && err == nil {
		to, err = market.ParseDate(o.To)
	}
	return from, to, err
}

func (o Options) neutralises(exposure string) bool {
	return o.Neutralise == OnBoth || o.Neutralise == exposure
}
