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

func (d Disagreement) gap() float64 { return math.Abs(d.Ranks[0] - d.Ranks[1]) }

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
	market.EachRow(0, len(v.rows), func(w *sampler, r int) {
		t := v.rows[r]
		w.lab = v.lab
		w.screen(t, v.samples)
		first, returns := v.section(w, t, 0)
		if len(returns.order) < v.lab.MinStocks {
			return
		}
		second := ordered{values: w.treatInto(make([]float64, len(widest)), t, v.samples, 1)}
		second.order = w.Order(nil, second.values)
		a, b := first.among(returns.values, &first.order).percentiles(), second.among(returns.values, &second.order).percentiles()
		outcomes := returns.percentiles()
		merging.Lock()
		defer merging.Unlock()
		for _, stock := range returns.order {
			d := Disagreement{v.dates[r], v.lab.prices.Tickers[stock], [2]float64{a[stock], b[stock]}, returns.values[stock], outcomes[stock], ""}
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
