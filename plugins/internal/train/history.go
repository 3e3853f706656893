package train

import (
	"fmt"

	"tidings/plugins/sdk"
)

// Check is one measurement during a fit.
type Check struct {
	Epoch float64
	// TrainingLoss is the mean over the steps since the last check, with dropout.
	TrainingLoss   float64
	ValidationLoss float64
}

// History lists a fit's checks in order.
type History []Check

// Best returns the index of the first check with the lowest validation loss.
func (h History) Best() int {
	best := 0
	for i, check := range h {
		if check.ValidationLoss < h[best].ValidationLoss {
			best = i
		}
	}
	return best
}

// Finding returns the loss curve.
func (h History) Finding() sdk.Finding {
	var labels []string
	var training, validation []float64
	for _, check := range h {
		labels = append(labels, fmt.Sprintf("%.4g", check.Epoch))
		training = append(training, check.TrainingLoss)
		validation = append(validation, check.ValidationLoss)
	}
	return sdk.Finding{
		Title: "Loss by epoch", Chart: "lines", Labels: labels,
		Columns: []sdk.Column{{Name: "training", Values: training}, {Name: "validation", Values: validation}},
	}
}
