package study

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// BlendPlugin stands in a blend's record where a run's names its plugin.
const BlendPlugin = "blend"

// BlendSpec describes a factor that is the weighted mean of others.
type BlendSpec struct {
	Name    string    `json:"name" toml:"name"`
	Factors []string  `json:"factors" toml:"factors"`
	Weights []float64 `json:"weights,omitempty" toml:"weights" doc:"One for each factor; equal by default. A negative one turns its factor round"`
}

// Completed checks the blend and fills in equal weights.
func (b BlendSpec) Completed() (BlendSpec, error) {
	if len(b.Weights) == 0 {
		b.Weights = slices.Repeat([]float64{1}, len(b.Factors))
	}
	switch {
	case len(b.Factors) < 2:
		return b, errors.New("a blend needs at least two factors")
	case slices.Contains(b.Factors, b.Name):
		return b, fmt.Errorf("the blend would replace its own member %q; choose another --name", b.Name)
	case len(b.Weights) != len(b.Factors):
		return b, fmt.Errorf("there are %d factors but %d weights; give one for each", len(b.Factors), len(b.Weights))
	case slices.ContainsFunc(b.Weights, func(w float64) bool { return !(math.Abs(w) >= 1e-9 && math.Abs(w) <= 1e9) }):
		return b, errors.New("each weight must be a number other than 0")
	}
	return b, CheckName(b.Name)
}
