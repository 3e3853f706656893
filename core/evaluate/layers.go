package evaluate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"tidings/core/econ"
	"tidings/core/factor"
)

// Layer sums up the stocks of one layer over the dates tested, before any costs or limits.
type Layer struct {
	MeanReturn *float64 `json:"mean_return" doc:"Mean forward return, in equal weights"`
	Excess     Summary  `json:"excess" doc:"The forward return less that of all the stocks tested"`
	Turnover   *float64 `json:"turnover" doc:"The share of its stocks that it did not hold on the factor's date before"`
}

// layerer is a section's memory for layers and their stability.
type layerer struct {
	shares, earlierRow []float64
}

// layerReturns writes each layer's mean return, and returns that of all the stocks.
func (c *section) layerReturns(means []float64) (overall float64) {
	clear(means)
	for slice := range factor.Layers(c.factor.values, c.factor.order, len(means)) {
		total := 0.0
		for _, stock := range slice.Stocks {
			total += c.returns.values[stock]
		}
		means[slice.Layer] += slice.Weight * total
		overall += slice.Share * total
	}
	return overall / float64(len(c.factor.order))
}

// earlier returns the sample as it was tested on an earlier row.
func (c *section) earlier(s *sample, t int) ordered {
	return s.on(t).among(c.lab.returns(s.subject, s.Row(t), t, c.exit(t), &c.earlierRow), &c.earlierOrder)
}

// turnovers writes the share of each layer that was not in it before.
func (c *section) turnovers(before ordered, turnovers []float64) {
	held := sized(&c.shares, len(before.values))
	earlier := slices.Collect(factor.Layers(before.values, before.order, len(turnovers)))
	now := slices.Collect(factor.Layers(c.factor.values, c.factor.order, len(turnovers)))
	for layer := range turnovers {
		clear(held)
		var size, added float64
		for _, slice := range earlier {
			for i := 0; slice.Layer == layer && i < len(slice.Stocks); i++ {
				held[slice.Stocks[i]] = slice.Share
			}
		}
		for _, slice := range now {
			for i := 0; slice.Layer == layer && i < len(slice.Stocks); i++ {
				size, added = size+slice.Share, added+max(slice.Share-held[slice.Stocks[i]], 0)
			}
		}
		turnovers[layer] = added / size
	}
}

// autocorrelation returns the rank correlation with earlier values, over the stocks tested on both dates.
func (c *section) autocorrelation(before ordered) float64 {
	now := c.factor.among(c.earlierRow, &c.stocks)
	return c.of(now, before.among(c.returns.values, &c.earlierOrder), c.MinStocks)
}

// canLayer reports whether there are enough stocks for layers, and they are not all tied.
func (l *lab) canLayer(o ordered) bool {
	return len(o.order) >= l.Trading.MinStocks && o.values[o.order[0]] < o.values[o.order[len(o.order)-1]]
}

// monotonicity returns the rank correlation of the layers' order with their mean returns.
func monotonicity(layers []Layer) *float64 {
	var places, returns []float64
	for k, layer := range layers {
		places, returns = append(places, float64(k)), append(returns, *layer.MeanReturn)
	}
	return econ.Number(math.Round(1e12*stat.Correlation(places, factor.Ranks(returns), nil)) / 1e12)
}
