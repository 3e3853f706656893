package evaluate

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"tidings/core/econ"
	"tidings/core/factor"
	"tidings/core/market"
)

// Lens looks into a comparison, treating only the dates that it is asked about. It is safe for concurrent use.
type Lens struct {
	mutex sync.Mutex
	lab   *lab
	// samples have no panels: a date is treated when it is needed.
	samples []*sample
	rows    []int // those on which every factor has values
	dates   []market.Date
}

// NewLens prepares the dates of Compare.
func NewLens(candidates []Candidate, data Data, o Options) (*Lens, error) {
	l, err := newLab(candidates, data, o)
	if err != nil {
		return nil, err
	}
	v := &Lens{lab: l, samples: l.bareSamples(l.subjects)}
	for t, date := range l.prices.Dates {
		if !slices.ContainsFunc(l.subjects, func(s *subject) bool { return s.counts[t] == 0 }) {
			v.rows, v.dates = append(v.rows, t), append(v.dates, date)
		}
	}
	if v.rows == nil {
		return nil, errors.New("there is no date on which all the factors have values; choose fewer factors")
	}
	return v, nil
}

// Desk makes the i-th factor ready to trade on the stocks that all of them share, as the layers of a full test do.
func (v *Lens) Desk(i int) Desk {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	l := v.lab
	s := l.samplesOf(l.subjects[i : i+1])[0]
	return Desk{Scope: Scope{Options: l.Options}, Exchange: l.exchange(s.subject), Signal: l.signal(s)}
}

// Day is one date of one factor in a comparison. What cannot be computed is nil.
type Day struct {
	market.Nearby
	Factor string     `json:"factor"`
	Stocks int        `json:"stocks" doc:"Those tested or, without returns, those with a value"`
	Entry  string     `json:"entry,omitempty" doc:"The day on which the forward return starts; absent if its end is not in the prices"`
	Exit   string     `json:"exit,omitempty"`
	RankIC *float64   `json:"rank_ic"`
	Layers []*float64 `json:"layer_returns" doc:"Lowest factor values first; none if the date cannot be layered"`
	Spread *float64   `json:"spread"`
	Top    []Member   `json:"top" doc:"The highest contribution first or, without returns, the most extreme value"`
	Bottom []Member   `json:"bottom"`
}

// Member is a stock in a layer.
type Member struct {
	Ticker       string   `json:"ticker"`
	Value        float64  `json:"value" doc:"After treatment"`
	Rank         float64  `json:"rank" doc:"From 0 for the lowest to 1 for the highest"`
	Weight       float64  `json:"weight" doc:"In its layer; less for a stock in a tie that spans layers"`
	Return       *float64 `json:"return"`
	Contribution *float64 `json:"contribution" doc:"To the spread: weight times return, turned round in the bottom layer"`
}

// Day tests the i-th factor on its last date up to the one given, or on its last of all.
func (v *Lens) Day(i int, date string) (Day, error) {
	at, nearby, err := market.Latest(v.dates, date)
	if err != nil {
		return Day{}, err
	}
	v.mutex.Lock()
	defer v.mutex.Unlock()
	l, t, w := v.lab, v.rows[at], &sampler{lab: v.lab}
	w.screen(t, v.samples)
	c := &section{lab: l, t: t}
	w.treatAndOrder(&c.factor, t, v.samples, i)
	c.rankReturns(v.samples[i:], 0, c.factor.values, l.holding)
	day := Day{Nearby: nearby, Factor: v.samples[i].Name, Layers: []*float64{}, Top: []Member{}, Bottom: []Member{}}
	if lag := v.samples[i].execution.Lag; len(c.returns.order) > 0 {
		c.factor = c.factor.among(c.returns.values, &c.factorOrder)
		day.Entry, day.Exit, day.RankIC = l.prices.Dates[t+lag].String(), l.prices.Dates[l.exit(t)+lag].String(), econ.Number(c.withReturns(c.factor))
	}
	if day.Stocks = len(c.factor.order); !l.canLayer(c.factor) {
		return day, nil
	}
	means := make([]float64, l.Trading.Layers)
	c.layerReturns(means)
	for _, mean := range means {
		day.Layers = append(day.Layers, econ.Number(mean))
	}
	day.Spread, day.Top, day.Bottom = econ.Number(means[len(means)-1]-means[0]), c.members(len(means)-1, 1), c.members(0, -1)
	return day, nil
}

// members lists the stocks of a layer, which enters the spread with a sign.
func (c *section) members(layer int, sign float64) (members []Member) {
	ranks := c.factor.percentiles()
	for slice := range factor.Layers(c.factor.values, c.factor.order, c.Trading.Layers) {
		for i := 0; slice.Layer == layer && i < len(slice.Stocks); i++ {
			stock := slice.Stocks[i]
			r := c.returns.values[stock]
			members = append(members, Member{c.prices.Tickers[stock], c.factor.values[stock], ranks[stock], slice.Weight, econ.Number(r), econ.Number(sign * slice.Weight * r)})
		}
	}
	slices.SortStableFunc(members, func(a, b Member) int {
		if a.Contribution == nil {
			return cmp.Compare(sign*b.Value, sign*a.Value)
		}
		return cmp.Compare(*b.Contribution, *a.Contribution)
	})
	return members
}

// percentiles returns each ordered stock's rank, from 0 for the lowest to 1 for the highest. Ties share their mean.
func (o ordered) percentiles() []float64 {
	ranks := make([]float64, len(o.values))
	factor.WriteRanks(ranks, o.values, o.order)
	for _, stock := range o.order {
		ranks[stock] = percentile(ranks[stock], len(o.order))
	}
	return ranks
}

// percentile scales a rank from 1 among so many. It is NaN for a lone stock.
func percentile(rank float64, among int) float64 { return (rank - 1) / float64(among-1) }
