package evaluate

import (
	"math"

	"tidings/core/factor"
	"tidings/core/market"
	"tidings/core/tally"
)

// reason is why a value was left out, or treated only in part.
type reason int

const (
	kept reason = iota
	outsider
	special
	newlyListed
	infinite
	unshared
	sizeless
	unclassed
	unmatched
	reasonCount
)

func (r reason) String() string {
	return [reasonCount]string{
		outsider:    "values outside the universe",
		special:     "values of ST stocks",
		newlyListed: "values of newly listed stocks",
		infinite:    "infinite values",
		unshared:    "values that another factor lacks",
		sizeless:    "values without a market value (kept, not neutralised on it)",
		unclassed:   "values without an industry (kept, not neutralised on it)",
		unmatched:   "gaps in the factors orthogonalised against (filled with the mean)",
	}[r]
}

// largest is the magnitude beyond which a value counts as infinite, since its square would be.
const largest = 1e150

func dropInfinite(values []float64) {
	for i, v := range values {
		if math.Abs(v) >= largest {
			values[i] = math.NaN()
		}
	}
}

// sample is a subject's treated values, on the stocks that the lab's subjects share.
type sample struct {
	*subject
	factor.Ranking
	days []sampleDay
}

type sampleDay struct {
	counts [reasonCount]int
	// trading counts the universe's stocks that traded, and covered those of them in the sample.
	trading, covered int
	mostlyTied       bool
}

func (s *sample) count(r reason) (total int) {
	for _, day := range s.days {
		total += day.counts[r]
	}
	return total
}

func (s *sample) leftOut() tally.Counts {
	counts := append(tally.Counts{}, s.LeftOut...)
	for r := kept + 1; r < reasonCount; r++ {
		counts.Add(r.String(), s.count(r))
	}
	return counts
}

// has reports whether a row has any value.
func (s *sample) has(t int) bool { return s.days[t].counts[kept] > 0 }

func (s *sample) on(t int) ordered { return ordered{s.Row(t), s.Order[t]} }

// dated returns the rows that have any value.
func (s *sample) dated() (rows []int) {
	for t := range s.days {
		if s.has(t) {
			rows = append(rows, t)
		}
	}
	return rows
}

func (l *lab) exclusion(t, stock int) reason {
	switch u := l.universe; {
	case !u.Member(t, stock):
		return outsider
	case u.ST(t, stock):
		return special
	case u.New(t, stock, *l.NewDays):
		return newlyListed
	}
	return kept
}

// exposure is what neutralising removes from one date's stocks, and how many of them lack a part of it.
type exposure struct {
	onSize              bool
	unclassed, sizeless int
}

// sampler is one core's memory for making samples.
type sampler struct {
	*lab
	factor.Sorter
	exposures             factor.Exposures
	buffers, rows         [][]float64
	stocks, industries    []int32
	values, other, buffer []float64
	weights               []float64
	// exposed says what exposures holds of the screened stocks, if that can serve the next sample too.
	exposed *exposure
}

// samples screens and treats each date. Whether a stock trades on the execution
// day is left to the tests: tomorrow's suspensions must not shape today's values.
func (l *lab) samples() []*sample { return l.samplesOf(l.subjects) }

// samplesOf makes the samples of some of the subjects, on the stocks that all of them share.
func (l *lab) samplesOf(subjects []*subject) []*sample {
	samples := l.bareSamples(subjects)
	for _, s := range samples {
		s.Ranking = factor.Ranking{Panel: market.ZeroPanel(s.Dates, s.Tickers), Order: make([][]int32, len(s.Dates))}
	}
	eachDate(l, "treating the factors", func(w *sampler, t int) {
		w.lab = l
		w.screen(t, samples)
		for i, s := range samples {
			s.Order[t] = w.Order(nil, w.treatInto(s.Row(t), t, samples, i))
		}
	})
	market.EachRow(0, len(l.next), func(_ *struct{}, t int) {
		for i := 0; i < len(samples) && !l.isDue(t); i++ {
			market.Blank(samples[i].Row(t))
		}
	})
	return samples
}

// bareSamples have axes, but no values.
func (l *lab) bareSamples(subjects []*subject) []*sample {
	samples := make([]*sample, len(subjects))
	for i, s := range subjects {
		samples[i] = &sample{subject: s, days: make([]sampleDay, len(s.counts))}
		samples[i].Dates, samples[i].Tickers = l.prices.Dates, l.prices.Tickers
	}
	return samples
}

// screen lists the universe's stocks for which every subject has a value.
func (w *sampler) screen(t int, samples []*sample) {
	rows, buffers := sized(&w.rows, len(samples)), sized(&w.buffers, len(samples))
	for i, s := range samples {
		rows[i] = s.row(t, &buffers[i])
	}
	stocks, lacking, trading, covered := w.stocks[:0], w.lackingOn(t), 0, 0
	for stock, traded := range samples[0].execution.Traded(t) {
		why := w.exclusion(t, stock)
		if why == kept && traded {
			trading++
		}
		if why == kept && lacking[stock] != 0 {
			why = unshared
		}
		if why != kept {
			countOut(samples, rows, t, stock, why)
			continue
		}
		if stocks = append(stocks, int32(stock)); traded {
			covered++
		}
	}
	w.stocks, w.exposed = stocks, nil
	for _, s := range samples {
		s.days[t].counts[kept], s.days[t].trading, s.days[t].covered = len(w.stocks), trading, covered
	}
}

func (w *sampler) lackingOn(t int) []uint8 {
	if w.lacking[t] != nil {
		return w.lacking[t]
	}
	lacking := make([]uint8, len(w.prices.Tickers))
	for _, s := range w.subjects {
		for stock, v := range s.row(t, &w.buffer)[:len(lacking)] {
			lacks := uint8(1)
			if math.Abs(v) < largest {
				lacks = 0
			}
			lacking[stock] |= lacks // without a branch, which gaps would defeat
		}
	}
	w.lacking[t] = lacking
	return lacking
}

// countOut counts the values of a stock that is not in the sample.
func countOut(samples []*sample, rows [][]float64, t, stock int, why reason) {
	for i, row := range rows {
		if math.Abs(row[stock]) >= largest {
			samples[i].days[t].counts[infinite]++
		} else if !math.IsNaN(row[stock]) {
			samples[i].days[t].counts[why]++
		}
	}
}

// treatInto writes, by stock, the i-th sample's treated values on the row that was last screened.
func (w *sampler) treatInto(row []float64, t int, samples []*sample, i int) []float64 {
	market.Blank(row)
	for j, v := range w.treat(t, samples[i], w.rows[i]) {
		row[w.stocks[j]] = v
	}
	return row
}

// treatAndOrder is treatInto for values that are needed only until the next call.
func (w *sampler) treatAndOrder(o *ordered, t int, samples []*sample, i int) {
	o.order = w.Order(o.order[:0], w.treatInto(sized(&o.values, samples[i].width), t, samples, i))
}

// treat returns a row's values for the screened stocks: clipped, neutralised, orthogonalised and standardised.
func (w *sampler) treat(t int, s *sample, row []float64) []float64 {
	values, counts := gather(&w.values, row, w.stocks), &s.days[t].counts
	if len(values) == 0 || w.Raw && w.against == nil {
		return values
	}
	if !w.Raw {
		s.days[t].mostlyTied = !w.Clip(values)
	}
	if onSize := w.neutralises(OnSize) && w.universe.HasSizes && !s.IsSize; w.exposed == nil || w.exposed.onSize != onSize || w.against != nil {
		w.exposed = w.expose(t, onSize)
	}
	counts[unclassed], counts[sizeless] = w.exposed.unclassed, w.exposed.sizeless
	for _, other := range w.against {
		if other.Name == s.Name {
			continue
		}
		day := t - max(other.Trade.Lag()-s.Trade.Lag(), 0) // a trade at T's close cannot use what that close reveals
		column := gather(&w.other, other.known(day, &w.buffer), w.stocks)
		dropInfinite(column)
		counts[unmatched] += len(column) - market.CountPresent(column)
		if !w.Raw {
			w.Clip(column)
		}
		w.exposures.Add(column)
	}
	w.exposures.Remove(values)
	if !w.Raw {
		factor.Standardise(values)
	}
	return values
}

// expose starts the exposures again, from the screened stocks' industries and sizes.
func (w *sampler) expose(t int, onSize bool) *exposure {
	e, industries := &exposure{onSize: onSize}, sized(&w.industries, len(w.stocks))
	if clear(industries); w.neutralises(OnIndustry) && w.universe.HasIndustries {
		for _, industry := range gather(&w.industries, w.universe.Industries(t), w.stocks) {
			if industry == 0 {
				e.unclassed++
			}
		}
	}
	if w.exposures.Reset(industries, ones(&w.weights, len(industries))); onSize {
		sizes := gather(&w.other, w.universe.Sizes(t), w.stocks)
		e.sizeless = len(sizes) - market.CountPresent(sizes)
		w.exposures.Add(sizes)
	}
	return e
}

// gather copies the given stocks' cells into the buffer.
func gather[T any](buffer *[]T, row []T, stocks []int32) []T {
	cells := sized(buffer, len(stocks))
	for i, stock := range stocks {
		cells[i] = row[stock]
	}
	return cells
}

func ones(buffer *[]float64, length int) []float64 {
	for len(*buffer) < length {
		*buffer = append(*buffer, 1)
	}
	return (*buffer)[:length]
}
