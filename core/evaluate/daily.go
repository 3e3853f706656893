package evaluate

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"tidings/core/factor"
	"tidings/core/market"
)

// daily holds one sample's figures by row; NaN where a date has none.
type daily struct {
	*sample
	rows []int // those with values
	// overlap is how many of those rows in turn share a day of returns.
	overlap int

	rankIC, ic, coefficient, t, autocorrelation, overall []float64
	layerReturns, turnovers                              [][]float64 // by row, then layer
	pairs, held, weightless                              []int
}

func (l *lab) newDaily(s *sample) *daily {
	n := len(l.prices.Dates)
	return &daily{
		sample: s, layerReturns: make([][]float64, n), turnovers: make([][]float64, n),
		rankIC: missing(n), ic: missing(n), coefficient: missing(n), t: missing(n), autocorrelation: missing(n), overall: missing(n),
		pairs: make([]int, n), held: make([]int, n), weightless: make([]int, n),
	}
}

func (l *lab) newDailies(samples []*sample) (all []*daily) {
	for _, s := range samples {
		all = append(all, l.newDaily(s))
	}
	return all
}

// findRows is due once the samples are made.
func (l *lab) findRows(all []*daily) {
	for _, d := range all {
		d.rows = d.dated()
		d.overlap = overlapOf(d.rows, l.holding)
	}
}

// overlapOf returns how many of the rows usually enter before one's return has ended.
func overlapOf(rows []int, period window) int {
	var counts []float64
	for i, t := range rows {
		entry, exit := period(t)
		later := i + 1
		for later < len(rows) && rows[later]-t < exit-entry {
			later++
		}
		if later < len(rows) || i == 0 { // the last rows have few successors only because the data ends
			counts = append(counts, float64(later-i))
		}
	}
	if counts == nil {
		return 1
	}
	return int(math.Ceil(factor.Median(counts)))
}

// measure runs the tests on every date of each sample.
func (l *lab) measure(samples []*sample, tests ...func(*section, *daily)) []*daily {
	all := l.newDailies(samples)
	l.findRows(all)
	l.test(all, tests...)
	return all
}

// measureInPassing gives what measure would of testRankIC and all the lab's samples, but keeps none of their values.
func (l *lab) measureInPassing(work string) []*daily {
	type scratch struct {
		sampler sampler
		section section
		values  ordered
	}
	samples := l.bareSamples(l.subjects)
	all := l.newDailies(samples)
	eachDate(l, work, func(s *scratch, t int) {
		w, c := &s.sampler, &s.section
		w.lab, c.lab, c.t = l, l, t
		w.screen(t, samples)
		for i := 0; i < len(all) && all[i].has(t); i++ {
			w.treatAndOrder(&s.values, t, samples, i)
			c.open(samples, i, s.values)
			testRankIC(c, all[i])
		}
	})
	l.findRows(all)
	return all
}

func samplesIn(all []*daily) (samples []*sample) {
	for _, d := range all {
		samples = append(samples, d.sample)
	}
	return samples
}

func (l *lab) test(all []*daily, tests ...func(*section, *daily)) {
	l.eachSection("testing the factors", samplesIn(all), func(c *section, i int) {
		for _, test := range tests {
			test(c, all[i])
		}
	})
}

func testRankIC(c *section, d *daily) {
	d.rankIC[c.t], d.pairs[c.t] = c.withReturns(c.factor), len(c.factor.order)
	for _, stock := range c.factor.order {
		if !d.execution.Tradable(c.exit(c.t), int(stock)) {
			d.held[c.t]++
		}
	}
}

func testLayers(c *section, d *daily) {
	if c.canLayer(c.factor) {
		d.layerReturns[c.t] = make([]float64, c.Trading.Layers)
		d.overall[c.t] = c.layerReturns(d.layerReturns[c.t])
	}
}

func testLinearly(c *section, d *daily) {
	if !math.IsNaN(d.rankIC[c.t]) {
		d.ic[c.t] = c.pearson()
		d.coefficient[c.t], d.t[c.t], d.weightless[c.t] = c.regress(d.sample)
	}
}

func testStability(c *section, d *daily) {
	if c.t == d.rows[0] || len(c.factor.order) < c.MinStocks {
		return
	}
	before := c.earlier(d.sample, d.rows[market.Find(d.rows, c.t)-1])
	if c.canLayer(c.factor) && c.canLayer(before) {
		d.turnovers[c.t] = make([]float64, c.Trading.Layers)
		c.turnovers(before, d.turnovers[c.t])
	}
	d.autocorrelation[c.t] = c.autocorrelation(before)
}

// column returns one layer's figure on each row.
func column(byRow [][]float64, layer int) []float64 {
	series := missing(len(byRow))
	for t, figures := range byRow {
		if figures != nil {
			series[t] = figures[layer]
		}
	}
	return series
}

// summariseLayers sums up each layer, and the highest less the lowest. It gives no layers if no date had any.
func (d *daily) summariseLayers(count int) (layers []Layer, spread Summary) {
	if mean(d.overall) == nil {
		return []Layer{}, spread
	}
	less := func(a, b []float64) Summary { return summarise(floats.SubTo(make([]float64, len(a)), a, b), d.overlap) }
	for k := range count {
		returns := column(d.layerReturns, k)
		layers = append(layers, Layer{mean(returns), less(returns, d.overall), mean(column(d.turnovers, k))})
	}
	return layers, less(column(d.layerReturns, count-1), column(d.layerReturns, 0))
}

// onDates returns the figures of the rows that have values.
func (d *daily) onDates(byRow []float64) []float64 {
	figures := make([]float64, len(d.rows))
	for i, t := range d.rows {
		figures[i] = byRow[t]
	}
	return figures
}
