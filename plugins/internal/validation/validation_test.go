package validation

import (
	"math"
	"math/rand/v2"
	"testing"

	"tidings/plugins/sdk"

	"github.com/stretchr/testify/assert"
)

func TestRepeatingADaysTextsAddsNoEvidence(t *testing.T) {
	evidence := func(copies int) float64 {
		var examples []sdk.Example
		var scores, targets []float64
		for day := range 12 {
			for range copies {
				scores, targets = append(scores, float64(1-day%2*2)), append(targets, float64((1-day%2*2)*(1+day/6*2)))
				examples = append(examples, sdk.Example{Day: 1 + day})
			}
		}
		return Evidence(scores, targets, examples)
	}
	// Six products are 1 and six are 3: their mean is 2, and its standard error 1/sqrt(11).
	assert.InDelta(t, 2*math.Sqrt(11), evidence(1), 1e-9)
	assert.InDelta(t, 2*math.Sqrt(11), evidence(30), 1e-9)
}

func TestCalibrationRecoversTheChancesOfThreeClasses(t *testing.T) {
	chances := func(score float64) []float64 {
		down, up := math.Exp(-100*score), math.Exp(1+200*score)
		return []float64{down / (down + 1 + up), 1 / (down + 1 + up), up / (down + 1 + up)}
	}
	random := rand.New(rand.NewPCG(1, 0))
	scores, examples := make([]float64, 20000), make([]sdk.Example, 20000)
	for i := range scores {
		scores[i] = 0.003 + 0.01*random.NormFloat64()
		for lot := random.Float64(); lot > chances(scores[i])[examples[i].Class]; examples[i].Class++ {
			lot -= chances(scores[i])[examples[i].Class]
		}
	}
	c := Calibrate(ClassShares(3, nil), scores, examples)
	for _, score := range []float64{-0.01, 0, 0.01} {
		assert.InDeltaSlice(t, chances(score), c.Probabilities(score), 0.02)
	}
}
