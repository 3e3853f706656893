package main

import "math"

// model is two topics over the kept words. A text of tone p draws its words from p Positive + (1-p) Negative.
type model struct {
	Positive []float64 `json:"positive"`
	Negative []float64 `json:"negative"`
	Lambda   float64   `json:"lambda"`
}

func (m model) Covers(words int) bool {
	return len(m.Positive) == words && len(m.Negative) == words && m.Lambda > 0
}

// Weigh splits the score p - 1/2 among a text's s words. Where the slope of the objective is 0, that
// score equals p(1-p) / (2 lambda s) times the sum of the words' pulls.
func (m model) Weigh(row []int32, _ float64, contributions []float64) float64 {
	p := m.tone(row)
	for i, word := range row {
		contributions[i] = m.pull(word, p) * p * (1 - p) / (2 * m.Lambda * float64(len(row)))
	}
	return 0
}

// pull is the slope in p of a word's log probability.
func (m model) pull(word int32, p float64) float64 {
	gap := m.Positive[word] - m.Negative[word]
	return gap / (m.Negative[word] + p*gap)
}

// tone returns the p that maximises the words' mean log probability plus Lambda ln(p(1-p)). That is
// concave, so Newton's method finds it, with bisection where a step would leave the bracket.
func (m model) tone(row []int32) float64 {
	const maxSteps, tolerance = 100, 1e-13
	low, p, high, s := 0.0, 0.5, 1.0, float64(len(row))
	for range maxSteps {
		slope, curvature := m.Lambda*(1/p-1/(1-p)), m.Lambda*(1/(p*p)+1/((1-p)*(1-p)))
		for _, word := range row {
			pull := m.pull(word, p)
			slope, curvature = slope+pull/s, curvature+pull*pull/s
		}
		step := slope / curvature
		if math.Abs(step) < tolerance {
			return p + step
		}
		if slope > 0 {
			low = p
		} else {
			high = p
		}
		if p += step; p <= low || p >= high {
			p = (low + high) / 2
		}
	}
	return p
}
