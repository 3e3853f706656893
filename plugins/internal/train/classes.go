package train

import (
	"math"
	"slices"

	"tidings/plugins/sdk"
)

// Classes returns each example's class.
func Classes(examples []sdk.Example) []int {
	classes := make([]int, len(examples))
	for i, example := range examples {
		classes[i] = example.Class
	}
	return classes
}

// BalancedWeights returns a weight for each of count classes, such that every
// class in classes weighs the same in all and the mean example weighs 1. A
// class with no example weighs 1.
func BalancedWeights(classes []int, count int) []float32 {
	sizes := map[int]int{}
	for _, class := range classes {
		sizes[class]++
	}
	weights := make([]float32, count)
	for class := range weights {
		weights[class] = 1
		if size := sizes[class]; size > 0 {
			weights[class] = float32(len(classes)) / float32(len(sizes)*size)
		}
	}
	return weights
}

// Score returns the classes' probabilities, and the mean of their values under them. It takes
// the softmax in float64, so that confident scores stay distinct.
func Score(logits []float32, values []float64) sdk.Score {
	score := sdk.Score{Probabilities: make([]float64, len(logits))}
	highest, total := float64(slices.Max(logits)), 0.0
	for class, logit := range logits {
		score.Probabilities[class] = math.Exp(float64(logit) - highest)
		total += score.Probabilities[class]
	}
	for class, value := range values {
		score.Probabilities[class] /= total
		score.Value += score.Probabilities[class] * value
	}
	return score
}
