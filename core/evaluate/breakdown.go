package evaluate

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"tidings/core/factor"
	"tidings/core/market"
)

// Group is the Rank IC of some of the dates or stocks, or of another return.
type Group struct {
	Name string `json:"name"`
	Summary
}

// Breakdown is what Options.Full adds to a result.
type Breakdown struct {
	ByIndustry []Group `json:"by_industry,omitempty"`
	BySize     []Group `json:"by_size,omitempty" doc:"Thirds of the universe by market value"`
	ByUniverse []Group `json:"by_universe,omitempty" doc:"Treated anew within each"`
	ByHorizon  []Group `json:"by_horizon,omitempty" doc:"Trading days of the forward return; each has its own sample"`
	ByDelay    []Group `json:"by_delay,omitempty" doc:"The one-day return that starts so many trading days after execution"`
}

// MinGroupStocks is the fewest stocks that give an industry or a size group an IC, unless MinStocks is lower.
const MinGroupStocks = 10

// byPeriod sums up the Rank IC for each run of dates that start with the same characters.
func (d *daily) byPeriod(characters int) []Group {
	groups := []Group{}
	name := func(t int) string { return d.Dates[t].String()[:characters] }
	for from, to := 0, 0; from < len(d.Dates); from = to {
		for to < len(d.Dates) && name(to) == name(from) {
			to++
		}
		if summary := summarise(d.rankIC[from:to], d.overlap); summary.Days > 0 {
			groups = append(groups, Group{name(from), summary})
		}
	}
	return groups
}

func (l *lab) breakDown(all []*daily) []Breakdown {
	parts, samples := make([]Breakdown, len(all)), samplesIn(all)
	add := func(name string, ics [][]float64, period window, list func(*Breakdown) *[]Group) {
		for i, d := range all {
			groups := list(&parts[i])
			*groups = append(*groups, Group{name, summarise(ics[i], overlapOf(d.rows, period))})
		}
	}
	for _, days := range []int{1, 5, 10, 20, 40, 60} {
		period := func(t int) (int, int) { return t, t + days }
		add(strconv.Itoa(days), l.rankICs(samples, period), period, func(b *Breakdown) *[]Group { return &b.ByHorizon })
	}
	for _, days := range []int{0, 1, 2, 5, 10, 20} {
		period := func(t int) (int, int) { return t + days, t + days + 1 }
		add(strconv.Itoa(days), l.rankICs(samples, period), period, func(b *Breakdown) *[]Group { return &b.ByDelay })
	}
	for _, universe := range l.data.Universes {
		add(universe.Name, l.rankICsWithin(universe, all), l.holding, func(b *Breakdown) *[]Group { return &b.ByUniverse })
	}
	l.byStocks(all, samples, parts)
	return parts
}

// rankICsWithin treats the factors anew within another universe, a few at a time to save memory.
func (l lab) rankICsWithin(universe *market.Universe, all []*daily) (ics [][]float64) {
	if universe.Name == l.universe.Name {
		for _, d := range all {
			ics = append(ics, d.rankIC)
		}
		return ics
	}
	l.universe = universe
	for subjects := range slices.Chunk(l.subjects, batchFactors) {
		ics = append(ics, l.rankICs(l.samplesOf(subjects), l.holding)...)
	}
	return ics
}

// byStocks adds the Rank IC within each industry and each size group.
func (l *lab) byStocks(all []*daily, samples []*sample, parts []Breakdown) {
	industries, sizes := l.universe.IndustryNames, []string{"unknown", "small", "middle", "large"}
	byIndustry, bySize := make([][][]float64, len(all)), make([][][]float64, len(all))
	for i := range all {
		byIndustry[i], bySize[i] = make([][]float64, len(l.prices.Dates)), make([][]float64, len(l.prices.Dates))
	}
	fewest := min(l.MinStocks, MinGroupStocks)
	l.eachSection(samples, l.holding, func(c *section, i int) {
		if i == 0 {
			c.groupBySize(len(sizes) - 1)
		}
		byIndustry[i][c.t] = c.within(c.factor, c.returns, l.universe.Industries(c.t), len(industries), fewest)
		bySize[i][c.t] = c.within(c.factor, c.returns, c.sizeGroups, len(sizes), fewest)
	})
	groups := func(names []string, ics [][]float64, overlap int) (known []Group) {
		for g := 1; g < len(names); g++ {
			if summary := summarise(column(ics, g), overlap); summary.Days > 0 {
				known = append(known, Group{names[g], summary})
			}
		}
		return known
	}
	for i, d := range all {
		parts[i].ByIndustry, parts[i].BySize = groups(industries, byIndustry[i], d.overlap), groups(sizes, bySize[i], d.overlap)
		slices.SortFunc(parts[i].ByIndustry, func(a, b Group) int { return cmp.Compare(a.Name, b.Name) })
	}
}

// groupBySize numbers the universe's trading stocks from 1 by market value, and the others 0.
func (c *section) groupBySize(count int) {
	caps, groups := sized(&c.logs, len(c.prices.Tickers)), sized(&c.sizeGroups, len(c.prices.Tickers))
	for stock := range caps {
		if caps[stock], groups[stock] = math.NaN(), 0; c.exclusion(c.t, stock) == kept && c.prices.Traded(c.t, stock) {
			caps[stock] = c.universe.Cap(c.t, stock)
		}
	}
	if c.stocks = c.sorter.Order(c.stocks[:0], caps); len(c.stocks) < count {
		return
	}
	for slice := range factor.Layers(caps, c.stocks, count) {
		for _, stock := range slice.Stocks {
			groups[stock] = cmp.Or(groups[stock], int32(slice.Layer+1))
		}
	}
}
