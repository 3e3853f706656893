package evaluate

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"tidings/core/market"
)

// Disagreement is a stock on a date that two factors rank far apart. Ranks run from 0 for the lowest to 1 for the highest.
type Disagreement struct {
	Date       market.Date `json:"date"`
	Ticker     string      `json:"ticker"`
	Ranks      [2]float64  `json:"ranks"`
	Return     float64     `json:"return" doc:"The forward return, on the first factor's timing"`
	ReturnRank float64     `json:"return_rank"`
	Nearer     string      `json:"nearer" doc:"The factor whose rank was nearer to the return's; empty if neither was"`
}

func (d *Disagreement) gap() float64 { return math.Abs(d.Ranks[0] - d.Ranks[1]) }

// widestFirst breaks ties by date and ticker, so that the order of the work does not show.
func widestFirst(a, b Disagreement) int {
	if a.gap() != b.gap() {
		return cmp.Compare(b.gap(), a.gap())
	}
	return cmp.Or(cmp.Compare(a.Date, b.Date), strings.Compare(a.Ticker, b.Ticker))
}

// Disagreements gives each stock's date with the widest gap between the ranks of the first two factors, the widest first.
// Only the stocks that are tested on a date are ranked.
func (v *Lens) Disagreements() []Disagreement {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	var merging sync.Mutex
	widest := make([]Disagreement, len(v.lab.prices.Tickers))
	type scratch struct {
		sampler sampler
		section section
		values  ordered
		sides   [2]ranked
	}
	eachDate(v.lab, "ranking the two factors", func(s *scratch, t int) {
		w, c := &s.sampler, &s.section
		w.lab, c.lab, c.t = v.lab, v.lab, t
		w.screen(t, v.samples)
		for i := range s.sides {
			w.treatAndOrder(&s.values, t, v.samples, i)
			if i == 0 {
				c.rankReturns(v.samples, 0, s.values.values, c.holding)
			}
			s.sides[i].rankPart(s.values.among(c.returns.values, &c.factorOrder))
		}
		count := len(c.returns.order)
		merging.Lock()
		defer merging.Unlock()
		for i := 0; count >= c.MinStocks && i < count; i++ {
			stock := c.returns.order[i]
			ranks := [2]float64{percentile(s.sides[0].ranks[stock], count), percentile(s.sides[1].ranks[stock], count)}
			if math.Abs(ranks[0]-ranks[1]) < widest[stock].gap() {
				continue
			}
			d := Disagreement{c.prices.Dates[t], c.prices.Tickers[stock], ranks, c.returns.values[stock], percentile(c.returnRanks.ranks[stock], count), ""}
			if widestFirst(d, widest[stock]) < 0 {
				widest[stock] = d
			}
		}
	})
	widest = slices.DeleteFunc(widest, func(d Disagreement) bool { return d.gap() == 0 })
	for i, d := range widest {
		const rounding = 1e-12
		if lead := math.Abs(d.Ranks[1]-d.ReturnRank) - math.Abs(d.Ranks[0]-d.ReturnRank); lead > rounding {
			widest[i].Nearer = v.samples[0].Name
		} else if lead < -rounding {
			widest[i].Nearer = v.samples[1].Name
		}
	}
	slices.SortFunc(widest, widestFirst)
	return widest
}
