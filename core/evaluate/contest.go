package evaluate

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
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

// pairs judges every pair of factors by their Rank ICs.
func pairs(all []*daily, variants int) []Pair {
	pairs := []Pair{}
	for i, a := range all {
		for _, b := range all[i+1:] {
			difference := econ.Compare(a.onDates(a.rankIC), b.onDates(b.rankIC), econ.CompareOptions{Overlap: a.overlap, Variants: variants})
			pairs = append(pairs, Pair{A: a.Name, B: b.Name, ICCorrelation: correlation(a.rankIC, b.rankIC), Difference: difference, Verdict: verdict(a.Name, b.Name, difference)})
		}
	}
	return pairs
}

// likeness returns the mean rank correlation of the values of each pair, in the order of pairs.
func (l *lab) likeness(all []*daily) (means []*float64) {
	byRow := make([][]float64, len(l.prices.Dates))
	eachDate(l, "setting the factors against each other", func(buffer *[]ranked, t int) {
		if len(all[0].Order[t]) < l.MinStocks {
			return
		}
		sides := sized(buffer, len(all))
		for i, d := range all {
			sides[i].rank(d.on(t))
		}
		for i, a := range sides {
			for _, b := range sides[i+1:] {
				byRow[t] = append(byRow[t], rankCorrelation(a.count, a.squares, b.squares, floats.Dot(a.ranks, b.ranks)))
			}
		}
	})
	for pair := range len(all) * (len(all) - 1) / 2 {
		means = append(means, mean(column(byRow, pair)))
	}
	return means
}

// uniqueICs returns each factor's Rank IC by row, after removing what the others explain of it.
func (l *lab) uniqueICs(all []*daily) [][]float64 {
	ics := make([][]float64, len(all))
	for i := range ics {
		ics[i] = missing(len(l.prices.Dates))
	}
	l.eachSection("removing the other factors from each", samplesIn(all), func(c *section, i int) {
		if i > 0 && all[i].execution == all[i-1].execution || len(c.factor.order) < l.MinStocks {
			return
		}
		stocks := c.pairs(nil)
		c.removeOthers(all, stocks)
		row := sized(&c.earlierRow, all[i].width)
		copy(row, c.returns.values) // for its gaps
		for j := i; j < len(all) && all[j].execution == all[i].execution; j++ {
			for k, stock := range stocks {
				row[stock] = c.residuals[j][k]
			}
			c.earlierOrder = c.sorter.Order(c.earlierOrder[:0], row)
			ics[j][c.t] = c.withReturns(ordered{row, c.earlierOrder})
		}
	})
	return ics
}

// removeOthers writes each factor's residuals on all the others. By halves, so that their regressions share most of the work.
func (c *section) removeOthers(all []*daily, stocks []int32) {
	columns, residuals := sized(&c.columns, len(all)), sized(&c.residuals, len(all))
	for i, d := range all {
		copy(sized(&residuals[i], len(stocks)), gather(&columns[i], d.Row(c.t), stocks))
	}
	clear(sized(&c.industries, len(stocks)))
	c.exposures.Reset(c.industries, ones(&c.units, len(stocks)))
	var remove func(from, to int)
	remove = func(from, to int) {
		if to-from == 1 {
			c.exposures.Remove(residuals[from])
			return
		}
		middle := (from + to) / 2
		c.exposures.With(columns[middle:to], func() { remove(from, middle) })
		c.exposures.With(columns[from:middle], func() { remove(middle, to) })
	}
	remove(0, len(all))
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
