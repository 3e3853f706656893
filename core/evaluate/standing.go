package evaluate

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"tidings/core/econ"
	"tidings/core/market"
)

// Ranker ranks one stock by several factors. Unlike in a comparison, each is treated alone, on the stocks
// that it covers, and over all its dates. It is safe for concurrent use.
type Ranker struct {
	mutex   sync.Mutex
	labs    []*lab // one for each sample
	samples []*sample
}

// NewRanker places the factors on the prices.
func NewRanker(candidates []Candidate, data Data, o Options) (*Ranker, error) {
	o, err := o.Completed()
	if err != nil {
		return nil, err
	}
	prices := data.Prices
	execution, err := data.execute(market.NextClose) // no return is needed, so any timing will do
	if err != nil {
		return nil, err
	}
	l := &lab{Options: o, prices: prices, universe: data.Universe, to: len(prices.Dates), next: schedule(prices.Dates, o.Rebalance)}
	for _, c := range data.Against {
		l.against = append(l.against, place(c, prices))
	}
	r := &Ranker{}
	for _, c := range candidates {
		s := place(c, prices).scheduled(l.from, l.to, l.isDue)
		s.execution = execution
		r.labs, r.samples = append(r.labs, l.alone(s)), append(r.samples, l.bareSamples([]*subject{s})...)
	}
	return r, nil
}

// Standing is what one factor says of a stock. Ranks run from 0 for the lowest to 1 for the highest.
type Standing struct {
	Factor string       `json:"factor"`
	Value  *float64     `json:"value" doc:"As stored; null if none stands on the date"`
	Dated  *market.Date `json:"dated,omitempty" doc:"The value's own date, which may be earlier between rebalancings"`
	Rank   *float64     `json:"rank" doc:"After treatment; null also outside the universe"`
	Ranks  []*float64   `json:"ranks" doc:"On each day shown"`
}

// Standings ranks a stock on row t, and on the rows from <= row < to.
func (r *Ranker) Standings(stock, t, from, to int) []Standing {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	standings := make([]Standing, len(r.samples))
	for i, s := range r.samples {
		ranks := make([]*float64, to-from)
		market.EachRow(from, to, func(w *sampler, row int) { ranks[row-from] = r.rank(w, i, row, stock) })
		row := r.labs[i].standingRow(s.subject, t)
		standings[i] = Standing{Factor: s.Name, Rank: r.rank(&sampler{}, i, row, stock), Ranks: ranks}
		stored, column := s.Candidate.Values, slices.Index(s.places, stock)
		for _, source := range s.sources[row] {
			if column >= 0 && math.Abs(stored.Get(source, column)) < largest {
				standings[i].Value, standings[i].Dated = new(stored.Get(source, column)), &stored.Dates[source]
			}
		}
	}
	return standings
}

// standingRow goes back from row t to the last rebalancing or, for a slow factor, to its last values.
func (l *lab) standingRow(s *subject, t int) int {
	row := t
	for row > max(t-mostStale, 0) && s.counts[row] == 0 && (!l.isDue(row) || row < s.steady) {
		row--
	}
	return row
}

func (r *Ranker) rank(w *sampler, i, t, stock int) *float64 {
	alone := r.samples[i : i+1]
	if w.lab = r.labs[i]; math.IsNaN(alone[0].row(t, &w.buffer)[stock]) {
		return nil
	}
	w.screen(t, alone)
	at := market.Find(w.stocks, int32(stock))
	if at < 0 {
		return nil
	}
	values := w.treat(t, alone[0], w.rows[0])
	below, tied := floats.Count(func(v float64) bool { return v < values[at] }, values), floats.Count(func(v float64) bool { return v == values[at] }, values)
	return econ.Number(percentile(float64(below)+float64(tied+1)/2, len(values)))
}
