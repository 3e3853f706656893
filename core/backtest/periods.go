package backtest

import (
	"iter"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"tidings/core/econ"
	"tidings/core/market"
)

// Year is a portfolio's result in one calendar year, not annualised.
type Year struct {
	Year        int      `json:"year"`
	Days        int      `json:"days" doc:"Trading days with a return"`
	Net         float64  `json:"net" doc:"The return after costs"`
	Gross       float64  `json:"gross" doc:"The return before costs"`
	Benchmark   *float64 `json:"benchmark" doc:"Null unless the benchmark has both ends of the year"`
	Excess      *float64 `json:"excess" doc:"Net less benchmark"`
	Sharpe      *float64 `json:"sharpe"`
	MaxDrawdown float64  `json:"max_drawdown"`
}

func years(dates []market.Date, net, gross, benchmark []float64) []Year {
	table := []Year{}
	net, gross = fromCapital(net), fromCapital(gross)
	for from, to := range periods(dates, func(d market.Date) market.Date { return market.NewDate(d.Time().Year(), time.January, 1) }) {
		own, other := gain(net, from, to), gain(benchmark, from, to)
		year := Year{
			Year: dates[to].Time().Year(), Days: to - from, Net: own, Gross: gain(gross, from, to),
			Benchmark: econ.Number(other), Excess: econ.Number(own - other), Sharpe: econ.Number(sharpe(dailyReturns(net[from : to+1]))),
		}
		if net[from] > 0 {
			year.MaxDrawdown = slices.Min(Drawdowns(floats.ScaleTo(make([]float64, to-from), 1/net[from], net[from+1:to+1])))
		}
		table = append(table, year)
	}
	return table
}

// periods yields, for each calendar period with a return, the last day before it and its own last day.
func periods(dates []market.Date, start func(market.Date) market.Date) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, to := 0, 1; to < len(dates); to++ {
			if to+1 < len(dates) && start(dates[to+1]) == start(dates[to]) {
				continue
			}
			if !yield(from, to) {
				return
			}
			from = to
		}
	}
}

// covered narrows the days from..to to the first and last that have a level.
func covered(levels []float64, from, to int) (first, last int) {
	for from < to && math.IsNaN(levels[from]) {
		from++
	}
	for from < to && math.IsNaN(levels[to]) {
		to--
	}
	return from, to
}
