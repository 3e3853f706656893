package validation

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"

	"tidings/plugins/sdk"
)

// Calibration turns a score into class probabilities: the softmax of Intercepts + score * Slopes.
type Calibration struct {
	Intercepts []float64 `json:"intercepts"`
	Slopes     []float64 `json:"slopes"`
}

// IsWhole reports whether a calibration that was read back has all its numbers.
func (c Calibration) IsWhole() bool { return len(c.Slopes) > 0 && len(c.Slopes) == len(c.Intercepts) }

// Probabilities has one for each class.
func (c Calibration) Probabilities(score float64) []float64 {
	logits := floats.AddScaledTo(make([]float64, len(c.Slopes)), c.Intercepts, score, c.Slopes)
	total := floats.LogSumExp(logits)
	for k, logit := range logits {
		logits[k] = math.Exp(logit - total)
	}
	return logits
}

// ClassShares is the calibration that ignores the score.
func ClassShares(classes int, train []sdk.Example) Calibration {
	counts := slices.Repeat([]float64{1}, classes)
	for _, e := range train {
		counts[e.Class]++
	}
	for k, count := range counts {
		counts[k] = math.Log(count)
	}
	return Calibration{counts, make([]float64, classes)}
}

// Calibrate fits a multinomial logistic regression of the examples' classes on their scores. A weak
// penalty draws it towards prior, which keeps it finite where a class is absent or the scores part them.
func Calibrate(prior Calibration, scores []float64, examples []sdk.Example) Calibration {
	const penalty = 0.1
	classes, n := len(prior.Slopes), float64(len(scores))
	mean, deviation := stat.MeanStdDev(scores, nil)
	if !(deviation > 0) {
		return prior
	}
	// x holds the changes to the intercepts, then the slopes, for the standardised score.
	at := func(x []float64) Calibration {
		slopes := floats.ScaleTo(make([]float64, classes), 1/deviation, x[classes:])
		intercepts := floats.AddScaledTo(make([]float64, classes), prior.Intercepts, -mean, slopes)
		floats.Add(intercepts, x[:classes])
		return Calibration{intercepts, slopes}
	}
	var lastX, gradient []float64
	var loss float64
	evaluate := func(x []float64) float64 {
		if slices.Equal(x, lastX) {
			return loss
		}
		c := at(x)
		lastX, gradient, loss = slices.Clone(x), floats.ScaleTo(make([]float64, len(x)), penalty/n, x), penalty/n*floats.Dot(x, x)/2
		for i, score := range scores {
			residuals := c.Probabilities(score)
			loss -= math.Log(max(residuals[examples[i].Class], math.SmallestNonzeroFloat64)) / n
			residuals[examples[i].Class]--
			floats.AddScaled(gradient[:classes], 1/n, residuals)
			floats.AddScaled(gradient[classes:], (score-mean)/deviation/n, residuals)
		}
		return loss
	}
	problem := optimize.Problem{Func: evaluate, Grad: func(into, x []float64) {
		evaluate(x)
		copy(into, gradient)
	}}
	// On a smooth convex loss, a line search fails only at the optimum, which the result then holds.
	result, _ := optimize.Minimize(problem, make([]float64, 2*classes), &optimize.Settings{GradientThreshold: 1e-7, MajorIterations: 200}, &optimize.BFGS{})
	return at(result.X)
}
