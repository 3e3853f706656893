package evaluate

import (
	"cmp"
	"math"
	"slices"
)

// ROCSteps is how many equal steps of the false positive rate a ROC curve has.
const ROCSteps = 100

const calibrationBins = 10

// ROC returns one class's true positive rate at each step of the false positive rate, from 0 to 1. Tied
// samples make a straight stretch, and an upright one gives its top. It is empty if the class has all samples or none.
func ROC(class int, truth []int, affinities [][]float64) []float64 {
	order, members := make([]int, len(truth)), 0
	for i := range order {
		if order[i] = i; truth[i] == class {
			members++
		}
	}
	others, curve := len(truth)-members, []float64{}
	if members == 0 || others == 0 {
		return curve
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(affinities[b][class], affinities[a][class]) })
	var hits, misses, lastHits, lastMisses int
	for rank, i := range order {
		if truth[i] == class {
			hits++
		} else {
			misses++
		}
		if rank+1 < len(order) && affinities[order[rank+1]][class] == affinities[i][class] {
			continue
		}
		for len(curve)*others < misses*ROCSteps {
			along := float64(len(curve)*others-lastMisses*ROCSteps) / float64((misses-lastMisses)*ROCSteps)
			curve = append(curve, (float64(lastHits)+along*float64(hits-lastHits))/float64(members))
		}
		lastHits, lastMisses = hits, misses
	}
	return append(curve, 1)
}

// Calibration says whether a model is right as often as it expects to be.
type Calibration struct {
	Bins []ConfidenceBin `json:"bins" doc:"Those that hold a sample, in rising order"`
	// Error is the mean gap between the bins' confidence and accuracy, weighted by their samples.
	Error float64 `json:"error"`
	// Brier is the mean over samples of the squared error summed over classes, from 0 to 2.
	Brier float64 `json:"brier"`
}

// ConfidenceBin holds the samples whose predicted class has a probability above From and up to To.
type ConfidenceBin struct {
	From       float64 `json:"from"`
	To         float64 `json:"to"`
	Samples    int     `json:"samples"`
	Confidence float64 `json:"confidence" doc:"The mean of those probabilities"`
	Accuracy   float64 `json:"accuracy"`
	Interval   Range   `json:"interval"`
}

// Calibrate compares the probability of each predicted class with how often it is right.
func Calibrate(truth, predicted []int, probabilities [][]float64) Calibration {
	var c Calibration
	var sizes, confidences, hits [calibrationBins]float64
	n := float64(len(truth))
	for i, class := range predicted {
		confidence := probabilities[i][class]
		bin := max(int(math.Ceil(confidence*calibrationBins))-1, 0)
		sizes[bin], confidences[bin] = sizes[bin]+1, confidences[bin]+confidence
		if class == truth[i] {
			hits[bin]++
		}
		for k, p := range probabilities[i] {
			if k == truth[i] {
				p--
			}
			c.Brier += p * p / n
		}
	}
	for bin, size := range sizes {
		if size > 0 {
			c.Error += math.Abs(hits[bin]-confidences[bin]) / n
			c.Bins = append(c.Bins, ConfidenceBin{
				From: float64(bin) / calibrationBins, To: float64(bin+1) / calibrationBins, Samples: int(size),
				Confidence: confidences[bin] / size, Accuracy: hits[bin] / size, Interval: wilson(hits[bin], size),
			})
		}
	}
	return c
}
