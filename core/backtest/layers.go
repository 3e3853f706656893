// Package backtest trades portfolios on a factor.
package backtest

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"tidings/core/factor"
	"tidings/core/market"
)

// LayerWeights divides the stocks with a value into layers of equal size,
// lowest values first, and returns each layer's weights, which sum to 1. Tied
// stocks share the layers that they span, so neither order nor chance decides.
func LayerWeights(row []float64, layers int) [][]float64 {
	weights := make([][]float64, layers)
	for k := range weights {
		weights[k] = make([]float64, len(row))
	}
	for slice := range factor.Layers(row, new(factor.Sorter).Order(nil, row), layers) {
		for _, stock := range slice.Stocks {
			weights[slice.Layer][stock] = slice.Weight
		}
	}
	return weights
}

// LayerOptions say how layers are traded.
type LayerOptions struct {
	Layers int
	// Hold is the trading days for which a tranche keeps its stocks. One that
	// finds fewer than MinStocks stocks, or all of them tied, waits for the next day.
	Hold      int
	MinStocks int
	// Cost is the share of each purchase and each sale that is lost.
	Cost float64
}

// Layered is the result of Layers.
type Layered struct {
	Dates  []market.Date // execution days; none if no date could be layered
	Layers []Curve       // lowest factor values first
	// Benchmark holds the whole universe in equal weights, traded in the same tranches without costs.
	Benchmark Curve
	// Stuck counts the holdings that could not be traded at a rebalancing and were kept at their last price.
	Stuck int
}

// MostTranches bounds the work for a long holding period.
const MostTranches = 20

// Layers trades the layers of rows from <= t < to of a factor. The factor must
// be missing wherever a stock cannot be bought; inUniverse is the benchmark's
// membership. The last purchase is held for one period.
//
// The money is divided into tranches that take turns to rebalance, so that the
// result does not hang on the day on which one schedule happens to start. All
// of them trade on the first day, and on each date of a factor that is not daily.
func Layers(values market.Panel, from, to int, inUniverse func(t, stock int) bool, execution market.Execution, o LayerOptions) Layered {
	var result Layered
	due := make([]int, min(o.Hold, MostTranches))
	funds := make([]*fund, o.Layers+1)
	for k := range o.Layers {
		funds[k] = newFund(execution, len(due), o.Cost)
	}
	benchmark := newFund(execution, len(due), 0)
	funds[o.Layers] = benchmark
	for t, end := from, to; t < end && t+execution.Lag < len(values.Dates); t++ {
		var turns []int
		if t < to && canLayer(values.Row(t), o.MinStocks) {
			turns = takeTurns(due, t, o.Hold, result.Dates == nil || market.CountPresent(values.Row(t-1)) == 0)
		}
		if turns != nil {
			for k, weights := range LayerWeights(values.Row(t), o.Layers) {
				result.Stuck += funds[k].rebalance(turns, t, weights)
			}
			benchmark.rebalance(turns, t, equalWeights(t, len(values.Tickers), inUniverse))
			end = max(end, t+o.Hold+1)
		} else if result.Dates == nil {
			continue
		}
		result.Dates = append(result.Dates, values.Dates[t+execution.Lag])
		for _, f := range funds {
			f.record(t)
		}
	}
	for _, layer := range funds[:o.Layers] {
		result.Layers = append(result.Layers, layer.curve())
	}
	result.Benchmark = benchmark.curve()
	return result
}

// takeTurns returns the tranches that trade on row t, and sets the row on which each is next due.
func takeTurns(due []int, t, hold int, everyone bool) (turns []int) {
	for tranche := range due {
		switch {
		case everyone:
			due[tranche] = t + (tranche+1)*hold/len(due)
		case t >= due[tranche]:
			due[tranche] += ((t-due[tranche])/hold + 1) * hold // a late tranche keeps its place in the cycle
		default:
			continue
		}
		turns = append(turns, tranche)
	}
	return turns
}

func canLayer(row []float64, minStocks int) bool {
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range row {
		if !math.IsNaN(v) {
			low, high = min(low, v), max(high, v)
		}
	}
	return low < high && market.CountPresent(row) >= minStocks
}

func equalWeights(t, stocks int, included func(t, stock int) bool) []float64 {
	weights := make([]float64, stocks)
	for stock := range weights {
		if included(t, stock) {
			weights[stock] = 1
		}
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights
}
