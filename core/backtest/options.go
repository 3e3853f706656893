package backtest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

// The strategies.
const (
	StrategyLayers    = "layers"
	StrategyTopK      = "topk"
	StrategyLongShort = "long-short"
)

// The ways to divide money among stocks.
const (
	EqualWeights = "equal"
	ValueWeights = "value"
)

// Options say what is traded and on what terms. A zero field takes its default.
type Options struct {
	Strategy    string   `json:"strategy,omitempty" doc:"layers (the default), topk or long-short"`
	Weights     string   `json:"weights,omitempty" doc:"equal (the default), or value: by the market value of the day before the trade"`
	Layers      int      `json:"layers,omitempty" doc:"The number of layers, 2 to 10; 5 by default"`
	K           int      `json:"top,omitempty" doc:"The stocks that topk holds (30 by default), or each leg of long-short (50)"`
	Drop        int      `json:"drop,omitempty" doc:"The most stocks that topk replaces at a rebalancing; 1 by default"`
	Commission  *float64 `json:"commission,omitempty" doc:"The broker's share of each purchase and sale; 0.0003 by default"`
	StampDuty   *float64 `json:"stamp_duty,omitempty" doc:"The tax on each sale; by default from the dated table of rules"`
	Slippage    *float64 `json:"slippage,omitempty" doc:"The share of each purchase and sale lost to a worse price; 0.001 by default"`
	Cost        *float64 `json:"cost,omitempty" doc:"One all-in share of each purchase and sale, in place of commission, stamp duty and slippage"`
	NoLimits    bool     `json:"no_limits,omitempty" doc:"Buy at limit-up and sell at limit-down"`
	Lots        bool     `json:"lots,omitempty" doc:"Round orders down to board lots"`
	Capital     float64  `json:"capital,omitempty" doc:"The money that each portfolio starts with; 10,000,000 by default"`
	VolumeShare float64  `json:"volume_share,omitempty" doc:"The largest share of a stock's daily traded amount that a portfolio may trade; no cap by default"`
	Delay       int      `json:"delay,omitempty" doc:"Extra trading days between a factor's date and its trades"`
	Benchmark   string   `json:"benchmark,omitempty" doc:"An imported index; by default the universe in equal weights"`
	// Hold is the trading days for which a layer's tranche keeps its stocks.
	Hold int `json:"-"`
	// MinStocks is the fewest stocks that are cut into layers.
	MinStocks int `json:"-"`
}

// Completed returns the options with their defaults, or says which is wrong.
func (o Options) Completed() (Options, error) {
	if o.Cost != nil && (o.Commission != nil || o.StampDuty != nil || o.Slippage != nil) {
		return o, errors.New("--cost replaces --commission, --stamp-duty and --slippage; give it or them, not both")
	}
	if o.Cost == nil {
		o.Commission, o.Slippage = cmp.Or(o.Commission, new(0.0003)), cmp.Or(o.Slippage, new(0.001))
	}
	o.Strategy, o.Weights = cmp.Or(o.Strategy, StrategyLayers), cmp.Or(o.Weights, EqualWeights)
	if o.Strategy == StrategyLongShort {
		o.K = cmp.Or(o.K, 50)
	}
	o.Layers, o.K, o.Drop = cmp.Or(o.Layers, 5), cmp.Or(o.K, 30), cmp.Or(o.Drop, 1)
	o.Capital, o.Hold = cmp.Or(o.Capital, 10_000_000), cmp.Or(o.Hold, 20)
	return o, o.check()
}

func (o Options) check() error {
	const mostDays, mostStocks = 10_000, 100_000
	isCost := func(rate *float64) bool { return rate == nil || *rate >= 0 && *rate <= 0.1 }
	const costRange = "is a share from 0 to 0.1; write 0.2% as 0.002"
	for _, rule := range []struct {
		holds   bool
		problem string
	}{
		{o.Strategy == StrategyLayers || o.Strategy == StrategyTopK || o.Strategy == StrategyLongShort, fmt.Sprintf("unknown --strategy %q; use layers, topk or long-short", o.Strategy)},
		{o.Weights == EqualWeights || o.Weights == ValueWeights, fmt.Sprintf("unknown --weights %q; use equal or value", o.Weights)},
		{o.Layers >= 2 && o.Layers <= 10, "--layers must be from 2 to 10"},
		{o.K >= 1 && o.K <= mostStocks, fmt.Sprintf("--top must be from 1 to %d", mostStocks)},
		{o.Drop >= 1 && o.Drop <= o.K, fmt.Sprintf("--drop must be from 1 to --top, which is %d", o.K)},
		{isCost(o.Commission), "--commission " + costRange},
		{isCost(o.StampDuty), "--stamp-duty " + costRange},
		{isCost(o.Slippage), "--slippage " + costRange},
		{isCost(o.Cost), "--cost " + costRange},
		{o.Capital > 0 && o.Capital <= math.MaxInt64, "--capital must be a positive sum of money"},
		{o.VolumeShare >= 0 && o.VolumeShare <= 1, "--volume-share is a share from 0 to 1; write 5% as 0.05"},
		{o.Delay >= 0 && o.Delay <= mostDays, fmt.Sprintf("--delay must be from 0 to %d trading days", mostDays)},
		{o.Hold >= 1, "--horizon must be at least 1 trading day"},
	} {
		if !rule.holds {
			return errors.New(rule.problem)
		}
	}
	return nil
}
