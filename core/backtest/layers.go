// Package backtest trades portfolios on a factor.
package backtest

import (
	"math"

	"tidings/core/factor"
	"tidings/core/market"
)

// LayerWeights divides the stocks with a value into layers of equal size,
// lowest values first, and returns each layer's weights, which sum to 1. Tied
// stocks share the layers that they span, so neither order nor chance decides.
func LayerWeights(row []float64, layers int) [][]float64 {
	var stocks []int
	var values []float64
	for stock, v := range row {
		if !math.IsNaN(v) {
			stocks, values = append(stocks, stock), append(values, v)
		}
	}
	weights := make([][]float64, layers)
	for k := range weights {
		weights[k] = make([]float64, len(row))
	}
	// Each stock is `layers` units long and each layer n, so every bound is whole.
	n := len(values)
	for below, group := range factor.Ties(values) {
		from, to := below*layers, (below+len(group))*layers
		for k := from / n; k*n < to; k++ {
			overlap := min(to, (k+1)*n) - max(from, k*n)
			for _, i := range group {
				weights[k][stocks[i]] = float64(overlap) / float64(n*len(group))
			}
		}
	}
	return weights
}

// LayerOptions say how layers are traded.
type LayerOptions struct {
	Layers int
	// Rebalance is the trading days between two rebalancings. One that finds
	// fewer than MinStocks stocks, or all of them tied, waits for the next day.
	// A factor that is not daily is rebalanced on each of its own dates.
	Rebalance int
	MinStocks int
	// Cost is the share of each purchase and each sale that is lost.
	Cost float64
}

// Curve is a portfolio's history.
type Curve struct {
	// Value is the worth of 1 invested, on each execution day after its trades.
	Value []float64
	// Turnover is the mean share of the portfolio replaced at a rebalancing after the first, or NaN.
	Turnover float64
}

// Layered is the result of Layers.
type Layered struct {
	Dates  []market.Date // execution days; none if no date could be layered
	Layers []Curve       // lowest factor values first
	// Benchmark holds the whole universe in equal weights, rebalanced on the same days without costs.
	Benchmark Curve
	// Stuck counts the holdings that could not be traded at a rebalancing and were kept at their last price.
	Stuck int
}

// Layers trades the layers of rows from <= t < to of a factor. The factor must
// be missing wherever a stock cannot be bought; inUniverse is the benchmark's
// membership. The last portfolio is held for one more period at most.
func Layers(values market.Panel, from, to int, inUniverse func(t, stock int) bool, execution market.Execution, o LayerOptions) Layered {
	var result Layered
	layers := make([]*portfolio, o.Layers)
	for k := range layers {
		layers[k] = newPortfolio(execution, o.Cost)
	}
	benchmark := newPortfolio(execution, 0)
	everyone := append([]*portfolio{benchmark}, layers...)
	due := from
	for t := from; t+execution.Lag < len(values.Dates) && (t < to || t <= due); t++ {
		isDue := t >= due || market.CountPresent(values.Row(t-1)) == 0
		rebalances := isDue && t < to && canLayer(values.Row(t), o.MinStocks)
		if !rebalances && result.Dates == nil {
			continue
		}
		for _, p := range everyone {
			p.revalue(t)
		}
		if rebalances {
			for k, weights := range LayerWeights(values.Row(t), o.Layers) {
				result.Stuck += layers[k].rebalance(t, weights)
			}
			benchmark.rebalance(t, equalWeights(t, len(values.Tickers), inUniverse))
			due = t + o.Rebalance
		}
		result.Dates = append(result.Dates, values.Dates[t+execution.Lag])
		for _, p := range everyone {
			p.record()
		}
	}
	for _, layer := range layers {
		result.Layers = append(result.Layers, layer.curve())
	}
	result.Benchmark = benchmark.curve()
	return result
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
	row := make([]float64, stocks)
	for stock := range row {
		if !included(t, stock) {
			row[stock] = math.NaN()
		}
	}
	return LayerWeights(row, 1)[0]
}
