package main

// model is the regression on factors and screened words, multiplied out. Both are linear in a
// text's vector x, so its score is Base + Weights'x.
type model struct {
	Base    float64   `json:"base"`
	Weights []float64 `json:"weights"`
}

func (m model) Weigh(row []int32, scale float64, contributions []float64) float64 {
	for i, word := range row {
		contributions[i] = scale * m.Weights[word]
	}
	return m.Base
}

func (m model) Covers(words int) bool { return len(m.Weights) == words }
