package evaluate

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"tidings/core/econ"
)

// Pair sets two factors against each other, on the dates and stocks that all the factors share.
type Pair struct {
	A                string          `json:"a"`
	B                string          `json:"b"`
	ValueCorrelation *float64        `json:"value_correlation" doc:"Mean over dates of the rank correlation of treated values"`
	ICCorrelation    *float64        `json:"ic_correlation" doc:"Of the two Rank IC series"`
	Difference       econ.Difference `json:"difference" doc:"Of the mean Rank IC, A less B"`
	Verdict          string          `json:"verdict"`
}

// contest returns every pair of factors, and each factor's Rank IC after removing the others.
func (l *lab) contest(all []*daily, variants int) (pairs []Pair, unique []Summary) {
	samples, residualICs, likeness := make([]*sample, len(all)), make([][]float64, len(all)), make([][][]float64, len(all))
	for i, d := range all {
		samples[i], residualICs[i], likeness[i] = d.sample, missing(len(d.Dates)), make([][]float64, len(d.Dates))
	}
	l.eachSection(samples, l.holding, func(c *section, i int) {
		if len(c.factor.order) >= l.MinStocks {
			residualICs[i][c.t] = c.of(c.without(slices.Delete(slices.Clone(samples), i, i+1)), c.returns, l.MinStocks)
		}
		own := ordered{samples[i].Row(c.t), samples[i].Order[c.t]}
		for _, other := range samples[:i] {
			likeness[i][c.t] = append(likeness[i][c.t], c.of(own, ordered{other.Row(c.t), other.Order[c.t]}, l.MinStocks))
		}
	})
	for i, a := range all {
		unique = append(unique, summarise(residualICs[i], a.overlap))
		for j := i + 1; j < len(all); j++ {
			b := all[j]
			difference := econ.Compare(a.onDates(a.rankIC), b.onDates(b.rankIC), econ.CompareOptions{Overlap: a.overlap, Variants: variants})
			pairs = append(pairs, Pair{a.Name, b.Name, mean(column(likeness[j], i)), correlation(a.rankIC, b.rankIC), difference, verdict(a.Name, b.Name, difference)})
		}
	}
	return pairs, unique
}

// without returns the section's factor less what the other samples explain of it.
func (c *section) without(others []*sample) ordered {
	stocks := c.pairs(nil)
	clear(sized(&c.industries, len(stocks)))
	c.exposures.Reset(c.industries, ones(&c.units, len(stocks)))
	for _, other := range others {
		c.exposures.Add(gather(&c.ys, other.Row(c.t), stocks))
	}
	residuals := gather(&c.xs, c.factor.values, stocks)
	c.exposures.Remove(residuals)
	row := sized(&c.earlierRow, len(c.factor.values))
	copy(row, c.returns.values) // for its gaps
	for i, stock := range stocks {
		row[stock] = residuals[i]
	}
	c.earlierOrder = c.sorter.Order(c.earlierOrder[:0], row)
	return ordered{row, c.earlierOrder}
}

// correlation is Pearson's, over the dates that both series have.
func correlation(a, b []float64) *float64 {
	var x, y []float64
	for t := range a {
		if !math.IsNaN(a[t] + b[t]) {
			x, y = append(x, a[t]), append(y, b[t])
		}
	}
	if len(x) < 3 {
		return nil
	}
	return econ.Number(stat.Correlation(x, y, nil))
}

func verdict(a, b string, d econ.Difference) string {
	switch {
	case d.Winner > 0:
		return a + " beats " + b
	case d.Winner < 0:
		return b + " beats " + a
	case d.Days < d.Needed:
		return fmt.Sprintf("not distinguishable: %d shared dates of the %d needed", d.Days, d.Needed)
	}
	return "not distinguishable"
}
