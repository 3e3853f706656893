package evaluate

import (
	"math"

	"tidings/core/backtest"
	"tidings/core/econ"
	"tidings/core/factor"
	"tidings/core/market"
)

// bench tests factors of one trade timing on the rows from <= t < to.
type bench struct {
	Options
	prices    *market.Prices
	universe  *market.Universe
	execution market.Execution
	forward   market.Panel
	from, to  int
}

func (b *bench) eligible(t, stock int) bool {
	return b.universe.Member(t, stock) && !b.universe.ST(t, stock)
}

func (b *bench) test(raw market.Panel, r *Result) {
	values := b.screen(raw, r)
	dated := b.measureCoverage(values, r)
	if !b.Raw {
		b.checkExposures(values, r)
		market.EachRow(b.from, b.to, func(_ *struct{}, t int) { b.treat(t, values.Row(t)) })
	}
	b.dropUntradable(values, r) // only now: tomorrow's suspensions must not shape today's values

	ic, pairs := RankIC(values, b.forward, b.MinStocks)
	r.IC = market.Series{Dates: ic.Dates[b.from:b.to], Values: ic.Values[b.from:b.to]}
	overlap := (b.Horizon-1)/spacing(dated) + 1 // how many of the factor's dates share a day of returns
	r.RankIC = SummariseIC(r.IC.Values, econ.LagsFor(overlap))
	b.judge(dated, ic.Values, pairs, overlap, r)
	b.checkData(r)

	inBenchmark := func(t, stock int) bool { return b.eligible(t, stock) && b.execution.Tradable(t, stock) }
	r.Layered = backtest.Layers(values, b.from, b.to, inBenchmark, b.execution,
		backtest.LayerOptions{Layers: b.Layers, Hold: b.Horizon, MinStocks: max(b.MinStocks, b.Layers), Cost: *b.Cost})
	if len(r.Layered.Dates) > 0 {
		summarise := func(c backtest.Curve) LayerSummary {
			return LayerSummary{c.TotalReturn(), econ.Number(c.AnnualReturn()), econ.Number(c.AnnualReturn() - r.Layered.Benchmark.AnnualReturn()), c.MaxDrawdown(), econ.Number(c.Turnover)}
		}
		for _, layer := range r.Layered.Layers {
			r.Layers = append(r.Layers, summarise(layer))
		}
		r.Benchmark = new(summarise(r.Layered.Benchmark))
		r.LeftOut.Add("layer holdings that could not be traded", r.Layered.Stuck)
	}
}

// screen copies the values that are in the period and in the universe as of their date.
func (b *bench) screen(raw market.Panel, r *Result) market.Panel {
	values := market.NewPanel(raw.Dates, raw.Tickers)
	var outOfPeriod, outsiders, special int
	for t := range raw.Dates {
		for stock, v := range raw.Row(t) {
			switch {
			case math.IsNaN(v):
			case t < b.from || t >= b.to:
				outOfPeriod++
			case !b.universe.Member(t, stock):
				outsiders++
			case b.universe.ST(t, stock):
				special++
			default:
				values.Row(t)[stock] = v
			}
		}
	}
	r.LeftOut.Add("values outside the period", outOfPeriod)
	r.LeftOut.Add("values outside the universe", outsiders)
	r.LeftOut.Add("values of ST stocks", special)
	return values
}

// treat clips, neutralises and standardises one date's row in place.
func (b *bench) treat(t int, row []float64) {
	n := market.CountPresent(row)
	stocks, industries := make([]int, 0, n), make([]int, 0, n)
	values, sizes := make([]float64, 0, n), make([]float64, 0, n)
	for stock, v := range row {
		if !math.IsNaN(v) {
			stocks, values = append(stocks, stock), append(values, v)
			industries, sizes = append(industries, b.universe.Industry(t, stock)), append(sizes, b.universe.Size(t, stock))
		}
	}
	factor.Clip(values)
	factor.Neutralise(values, industries, sizes)
	factor.Standardise(values)
	for i, stock := range stocks {
		row[stock] = values[i]
	}
}

func (b *bench) dropUntradable(values market.Panel, r *Result) {
	var untradable, held int
	for t := b.from; t < b.to && t+b.execution.Lag < len(values.Dates); t++ {
		row := values.Row(t)
		for stock, v := range row {
			switch {
			case math.IsNaN(v):
			case !b.execution.Tradable(t, stock):
				row[stock] = math.NaN()
				untradable++
			case !math.IsNaN(b.forward.Get(t, stock)) && !b.execution.Tradable(t+b.Horizon, stock):
				held++
			}
		}
	}
	r.LeftOut.Add("values of stocks not trading on the execution day", untradable)
	r.LeftOut.Add("returns that end in a suspension or delisting (kept, at the last price)", held)
}
