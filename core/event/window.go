package event

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"tidings/core/econ"
	"tidings/core/market"
)

const (
	// errorLags is how many days apart abnormal returns may still be correlated.
	errorLags = 5
	// fewestFreedom is the least degrees of freedom that give an interval.
	fewestFreedom = 4
)

// dayMean is the mean abnormal return on one day of the events' window.
type dayMean struct {
	mean float64 // NaN if no event has a return that day
	// errors splits the mean's error by the calendar day of the returns. Events that share
	// a day, at whatever point of their windows, thus count as one observation.
	errors  []float64
	freedom float64
}

// window holds the days from -Before to After.
type window []dayMean

// average returns the window of some events, and how many of their days had no abnormal return.
func (s *sample) average(e events) (w window, missing int) {
	w = make(window, s.Before+1+s.After)
	found := make([]int, len(w))
	market.EachRow(0, len(w), func(_ *struct{}, k int) {
		sums, counts := make([]float64, s.days()), make([]float64, s.days())
		for t, stocks := range e {
			day := t + k - s.Before
			if len(stocks) == 0 || day >= s.days() {
				continue
			}
			returns, betas, index := s.Returns.Row(day), s.betas.Row(t-s.Before), s.Market[day]
			var sum, count float64
			for _, stock := range stocks {
				if abnormal := returns[stock] - betas[stock]*index; econ.Finite(abnormal) {
					sum, count = sum+abnormal, count+1
				}
			}
			sums[day], counts[day] = sum, count
		}
		total := floats.Sum(counts)
		mean := floats.Sum(sums) / total
		floats.AddScaled(sums, -mean, counts)
		floats.Scale(1/total, sums)
		w[k], found[k] = dayMean{mean, sums, independentDays(counts) - 1}, int(total)
	})
	count := e.count()
	for _, n := range found {
		missing += count - n
	}
	return w, missing
}

// independentDays is Satterthwaite's count of what a Newey-West variance rests on,
// given each day's events: crowded and neighbouring days count for less.
func independentDays(counts []float64) float64 {
	squares := floats.Dot(counts, counts)
	for lag := 1; lag <= errorLags && lag < len(counts); lag++ {
		squares += 2 * math.Pow(econ.Bartlett(lag, errorLags), 2) * floats.Dot(counts[lag:], counts[:len(counts)-lag])
	}
	return math.Pow(floats.Sum(counts), 2) / squares
}

func (w window) minus(other window) window {
	difference := make(window, len(w))
	for k, day := range w {
		errors := floats.SubTo(make([]float64, len(day.errors)), day.errors, other[k].errors)
		difference[k] = dayMean{day.mean - other[k].mean, errors, min(day.freedom, other[k].freedom)}
	}
	return difference
}

// cumulative estimates the sum of the means up to each day. It has no value from the first day without one.
func (w window) cumulative() []econ.Estimate {
	estimates, errors := make([]econ.Estimate, len(w)), make([]float64, len(w[0].errors))
	sum, freedom := 0.0, math.Inf(1)
	for k, day := range w {
		sum, freedom = sum+day.mean, min(freedom, day.freedom)
		floats.Add(errors, day.errors)
		estimates[k].Value = econ.Number(sum)
		if freedom >= fewestFreedom {
			estimates[k] = econ.NewEstimate(sum, econ.LongRun(errors, errors, errorLags), freedom)
		}
	}
	return estimates
}

func (w window) total() econ.Estimate { return w.cumulative()[len(w)-1] }
