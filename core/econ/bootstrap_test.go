package econ

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/gonum/stat"
)

func TestTheBootstrapErrorIsThatOfDrawingResamples(t *testing.T) {
	const terms, block = 240, 24
	random, x := rand.New(rand.NewPCG(1, 2)), make([]float64, terms)
	for i := 1; i < terms; i++ {
		x[i] = 0.8*x[i-1] + random.NormFloat64()
	}
	mean, means := stat.Mean(x, nil), make([]float64, 20000)
	for draw := range means {
		for range terms / block {
			start := random.IntN(terms)
			for i := range block {
				taper := math.Sqrt2 * math.Sin(math.Pi*(float64(i)+0.5)/block) // its mean square is 1
				means[draw] += taper * (x[(start+i)%terms] - mean) / terms
			}
		}
	}
	lostToCentring := 8 / (math.Pi * math.Pi) * block / terms
	standardError, _ := blockBootstrap(x, block)
	assert.InEpsilon(t, stat.StdDev(means, nil)/math.Sqrt(1-lostToCentring), standardError, 0.015)

	standardError, freedom := blockBootstrap(x, 1)
	assert.InEpsilon(t, stat.StdErr(stat.StdDev(x, nil), terms), standardError, 1e-12, "blocks of one give Student's test")
	assert.InDelta(t, terms-1, freedom, 1e-9)
}
