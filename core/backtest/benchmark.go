package backtest

import (
	"cmp"
	"fmt"
	"math"

	"tidings/core/econ"
	"tidings/core/market"
)

// yardstick is the levels of a benchmark.
type yardstick struct {
	name string
	market.Series
}

// yardstick checks an index, or without one trades the equal-weight universe.
func (p *plan) yardstick(index market.Series) (yardstick, error) {
	dates := p.dates()
	if p.Benchmark == "" && len(index.Dates) == 0 {
		return yardstick{p.benchmark.name, market.Series{Dates: dates, Values: p.simulate(p.benchmark, p.frictionless(), nil).history}}, nil
	}
	y := yardstick{cmp.Or(p.Benchmark, "Index"), index}
	if market.CountPresent(y.on(dates)) < min(2, len(dates)) {
		return y, fmt.Errorf("the index %s has too few levels from %s to %s to be the benchmark; import them, or leave out --benchmark", y.name, dates[0], dates[len(dates)-1])
	}
	return y, nil
}

// on returns the levels on some dates, and NaN where there is none.
func (y yardstick) on(dates []market.Date) []float64 {
	levels := make([]float64, len(dates))
	for i, date := range dates {
		levels[i] = math.NaN()
		if at := market.Find(y.Dates, date); at >= 0 && y.Values[at] > 0 {
			levels[i] = y.Values[at]
		}
	}
	return levels
}

func (y yardstick) summary(dates []market.Date) Benchmark {
	levels := y.on(dates)
	first, last := covered(levels, 0, len(levels)-1)
	b, base := Benchmark{Name: y.name, Value: make([]*float64, len(dates))}, levels[first]
	for i := range levels {
		levels[i] /= base
		b.Value[i] = econ.Number(levels[i])
	}
	b.Performance = Measure(dates[first:last+1], levels[first:last+1], nil)
	return b
}
