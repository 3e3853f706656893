package evaluate

import (
	"cmp"
	"fmt"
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
	horizons, delays := []int{1, 5, 10, 20, 40, 60}, []int{0, 1, 2, 5, 10, 20}
	var periods []window
	for _, days := range horizons {
		periods = append(periods, after(0, days))
	}
	for _, days := range delays[1:] { // no delay is the first horizon again
		periods = append(periods, after(days, 1))
	}
	ics := l.rankICs("testing other horizons", samples, periods...)
	ics, periods = slices.Insert(ics, len(horizons), ics[0]), slices.Insert(periods, len(horizons), periods[0])
	for p, days := range horizons {
		add(strconv.Itoa(days), ics[p], periods[p], func(b *Breakdown) *[]Group { return &b.ByHorizon })
	}
	for d, days := range delays {
		p := len(horizons) + d
		add(strconv.Itoa(days), ics[p], periods[p], func(b *Breakdown) *[]Group { return &b.ByDelay })
	}
	for _, universe := range l.data.Universes {
		add(universe.Name, l.rankICsWithin(universe, all), l.holding, func(b *Breakdown) *[]Group { return &b.ByUniverse })
	}
	l.byStocks(all, samples, parts)
	return parts
}

// rankICsWithin treats the factors anew within another universe.
func (l lab) rankICsWithin(universe *market.Universe, all []*daily) (ics [][]float64) {
	if universe.Name != l.universe.Name {
		l.universe = universe
		all = l.measureInPassing(fmt.Sprintf("testing within the universe %s", universe.Name))
	}
	for _, d := range all {
		ics = append(ics, d.rankIC)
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
	l.eachSection("testing by industry and size", samples, func(c *section, i int) {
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
