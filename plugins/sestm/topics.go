package main

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/tone"
)

// leanings returns each word's share of positive texts among those that hold it, less the share among all.
func leanings(train tone.Set) []float64 {
	signs := tone.Signs(train.Y)
	shares := train.X.SumOverHolders(signs)
	floats.Div(shares, train.X.Holding())
	floats.AddConst(-stat.Mean(signs, nil), shares)
	return shares
}

// screen returns the words that lean furthest to each side.
func screen(leanings []float64, perSide int) []int {
	side := func(sign float64) []int {
		return tone.Top(len(leanings), perSide, func(word int) float64 { return sign * leanings[word] })
	}
	return append(side(1), side(-1)...)
}

// rankShares returns each value's rank, from 1, over the number of values. Ties share their mean rank.
func rankShares(values []float64) []float64 {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	shares := make([]float64, len(values))
	for first, end := 0, 0; first < len(order); first = end {
		for end < len(order) && values[order[end]] == values[order[first]] {
			end++
		}
		for _, i := range order[first:end] {
			shares[i] = float64(first+1+end) / 2 / float64(len(values))
		}
	}
	return shares
}

// fitTopics regresses the normalised counts of the texts that hold a kept word on (p, 1-p), then clips
// each topic at 0 and rescales it to sum to 1. It fails if those texts all have the same p.
func fitTopics(counts sparse.Matrix, p []float64, lambda float64) (m model, ok bool) {
	q := make([]float64, len(p))
	var pp, pq, qq float64
	for i, row := range counts.Rows {
		if q[i] = 1 - p[i]; len(row) > 0 {
			pp, pq, qq = pp+p[i]*p[i], pq+p[i]*q[i], qq+q[i]*q[i]
		}
	}
	const rounding = 1e-9
	if pp*qq-pq*pq <= rounding*pp*qq {
		return m, false
	}
	shares := counts.Normalised()
	m = model{shares.TransposeTimes(p), shares.TransposeTimes(q), lambda}
	for word := range m.Positive { // times the 2 x 2 inverse, whose determinant the rescaling removes
		withP, withQ := m.Positive[word], m.Negative[word]
		m.Positive[word], m.Negative[word] = max(qq*withP-pq*withQ, 0), max(pp*withQ-pq*withP, 0)
	}
	floats.Scale(1/floats.Sum(m.Positive), m.Positive)
	floats.Scale(1/floats.Sum(m.Negative), m.Negative)
	return m, true
}
